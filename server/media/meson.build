media_sources = files('blocks.c', 'replay.c', 'vp8.c', 'yuv.c')
media_libraries = [dependency('vpx')]
