foreach name : ['ti99', 'tmc0430', 'tms9900', 'tms9901']
  test(name, executable(name + '_test', name + '_test.c', dependencies: tms_board_rig),
       suite: 'unit', timeout: 120)
endforeach
