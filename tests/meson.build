subdir('unit')
subdir('conformance')
subdir('bench')
