c64_rig = static_library('c64_rig', 'rig.c', dependencies: unit_test)

foreach name : ['c64_computer', 'c64_files', 'c64_keyboard', 'c64_random', 'cia', 'sid', 'vic']
  program = executable(name + '_test', name + '_test.c', link_with: c64_rig,
                       dependencies: unit_test)
  test(name, program, suite: 'unit', timeout: 120)
endforeach
