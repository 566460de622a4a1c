capture_sources = files(
  '../media/png.c',
  'capture.c',
  'output_lines.c',
  'output_peek.c',
  'output_png.c',
  'request.c',
  'staging.c',
)
capture_libraries = [dependency('libpng')]
