media_under_test = declare_dependency(
  link_with: static_library(
    'media_under_test',
    media_sources,
    'stream.c',
    dependencies: [unit_test, media_libraries],
  ),
  dependencies: [unit_test, media_libraries],
)

foreach name : ['colours', 'replay', 'vp8']
  test(name, executable(name + '_test', name + '_test.c', dependencies: media_under_test),
       suite: 'media', timeout: 120)
endforeach
