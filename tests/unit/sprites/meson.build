scene = files('scene.c')
foreach name : ['object_table', 'override', 'policy', 'report', 'tracker']
  test(
    name,
    executable(name + '_test', name + '_test.c', scene, dependencies: unit_test),
    suite: 'unit',
    timeout: 300,
  )
endforeach
