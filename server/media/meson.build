media_sources = files(
  'blend.c',
  'blocks.c',
  'colours.c',
  'replay.c',
  'view.c',
  'vp8.c',
  'webm.c',
  'yuv.c',
)
media_libraries = [dependency('vpx')]
