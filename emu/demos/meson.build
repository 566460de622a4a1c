# Each is a folder that holds main.s. The name starts with the system (docs/demos.md).
demo_ids = [
  'nes-rotation',
]

ca65 = find_program('ca65')
ld65 = find_program('ld65')

demo_roms = []
foreach id : demo_ids
  system = id.split('-')[0]
  object = custom_target(
    input: id / 'main.s',
    output: id + '.o',
    depfile: id + '.d',
    command: [ca65, '-I', meson.current_source_dir() / 'include', '--create-dep', '@DEPFILE@',
              '-o', '@OUTPUT@', '@INPUT@'],
  )
  demo_roms += custom_target(
    input: ['include' / system + '.cfg', object],
    output: id + '.' + system,
    command: [ld65, '-C', '@INPUT0@', '-o', '@OUTPUT@', '@INPUT1@'],
  )
endforeach

emu_sources += files('declaration.c', 'demo.c')
emu_sources += custom_target(
  input: demo_roms,
  output: 'demo_roms.c',
  command: [embed, 'demo_roms', '@INPUT@'],
  capture: true,
)
