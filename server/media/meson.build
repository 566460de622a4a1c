media_sources = files('vp8.c')
media_libraries = [dependency('vpx')]
