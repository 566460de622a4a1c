foreach name : ['ay38910', 'i8255', 'msx', 'msx_rom', 'scc']
  test(name, executable(name + '_test', name + '_test.c', dependencies: tms_board_rig),
       suite: 'unit', timeout: 120)
endforeach
