emu_sources += files('firmware.c', 'ines.c', 'program.c', 'recognise.c', 'zip.c')
emu_libraries += dependency('libzip')
