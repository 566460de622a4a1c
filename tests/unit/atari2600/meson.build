vcs_test_rom = static_library('vcs_test_rom', 'test_rom.c', dependencies: unit_test)

foreach name : ['a26', 'cartridge', 'maze', 'ports', 'riot', 'tia', 'vcs']
  program = executable(name + '_test', name + '_test.c', link_with: vcs_test_rom,
                       dependencies: unit_test)
  test('atari2600-' + name, program, suite: 'unit', timeout: 120)
endforeach
