emu_sources += files('ines.c', 'program.c', 'recognise.c', 'zip.c')
emu_libraries += dependency('libzip')
