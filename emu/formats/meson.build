emu_sources += files('firmware.c', 'ines.c', 'program.c', 'recognise.c', 'z80_code.c', 'zip.c')
emu_libraries += dependency('libzip')
