subdir('capture')
subdir('media')

server_sources = files(
  'access/rights.c',
  'access/secret.c',
  'access/site.c',
  'api/api.c',
  'api/instance_actions.c',
  'api/server_handlers.c',
  'api/upload.c',
  'cli/capture.c',
  'cli/demos.c',
  'cli/options.c',
  'cli/serve.c',
  'daemon.c',
  'instances/audience.c',
  'instances/library.c',
  'instances/outbox.c',
  'instances/packet.c',
  'instances/pool.c',
  'instances/registry.c',
  'instances/runner.c',
  'network/captures.c',
  'network/connection.c',
  'network/http.c',
  'network/listener.c',
  'network/metrics.c',
  'network/network.c',
  'network/routes.c',
  'network/websocket.c',
  'store/data_dir.c',
  'store/firmware_dir.c',
  'store/store.c',
)
server_libraries = [
  proto,
  capture_libraries,
  media_libraries,
  cc.find_library('ev'),
  dependency('libsodium'),
  dependency('libwebsockets'),
  dependency('sqlite3'),
  dependency('threads'),
]

server = declare_dependency(
  link_with: static_library(
    'server',
    server_sources,
    capture_sources,
    media_sources,
    web_sources,
    dependencies: server_libraries,
  ),
  dependencies: server_libraries,
)
