tms_board_rig = declare_dependency(
  link_with: static_library('tms_board_rig', 'rig.c', dependencies: unit_test),
  dependencies: unit_test,
)

test('tms_board_random_programs',
     executable('random_programs_test', 'random_programs_test.c', dependencies: tms_board_rig),
     suite: 'unit', timeout: 120)
