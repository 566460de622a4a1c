foreach name : ['coleco', 'coleco_bios', 'coleco_pad']
  test(name, executable(name + '_test', name + '_test.c', dependencies: tms_board_rig),
       suite: 'unit', timeout: 120)
endforeach
