emu_sources = files(
  'error.c',
  'machine.c',
  'settings.c',
  'sprites/override.c',
  'sprites/policy.c',
  'sprites/sprite_log.c',
  'systems.c',
  'text.c',
  'util.c',
)
emu_libraries = [cc.find_library('m'), cc.find_library('unistring')]

# Each of these adds to the two lists above.
subdir('formats')
subdir('machines')
subdir('demos')

emu = declare_dependency(
  link_with: static_library(
    'emu',
    emu_sources,
    include_directories: root,
    dependencies: emu_libraries,
  ),
  include_directories: root,
  dependencies: emu_libraries,
)
