zx_test_files = static_library('zx_test_files', 'test_files.c', dependencies: unit_test)

foreach name : ['spectrum', 'tape', 'z80', 'zx_files', 'zx_keyboard', 'zx_ula']
  program = executable(name + '_test', name + '_test.c', link_with: zx_test_files,
                       dependencies: unit_test)
  test(name, program, suite: 'unit', timeout: 120)
endforeach
