nes_test_rom = static_library('nes_test_rom', 'test_rom.c', dependencies: unit_test)

foreach name : ['apu', 'console', 'm6502', 'mappers', 'nes_pad', 'ppu', 'random_programs']
  program = executable(name + '_test', name + '_test.c', link_with: nes_test_rom,
                       dependencies: unit_test)
  test(name, program, suite: 'unit', timeout: 120)
endforeach
