foreach name : ['sega_console', 'sega_programs', 'sega_rom', 'sms_vdp', 'sn76489', 'tms9918']
  program = executable(name + '_test', name + '_test.c', dependencies: unit_test)
  test(name, program, suite: 'unit', timeout: 120)
endforeach
