foreach name : ['override', 'policy']
  test(name, executable(name + '_test', name + '_test.c', dependencies: unit_test), suite: 'unit')
endforeach
