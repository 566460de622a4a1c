# Each file is served under its base name, so this folder stays flat.
client_files = files(
  'index.html',
  'icon.svg',
  'base.css',
  'line-table.css',
  'page.css',
  'workbench.css',
  'app.js',
  'blend.js',
  'decoder-wasm.js',
  'decoder-webcodecs.js',
  'dom.js',
  'heading.js',
  'key-map.js',
  'keyboard.js',
  'library.js',
  'line-runs.js',
  'line-table.js',
  'links.js',
  'message.js',
  'notices.js',
  'number-field.js',
  'pacer.js',
  'paddle.js',
  'player.js',
  'screen.js',
  'session.js',
  'settings-panel.js',
  'share.js',
  'socket.js',
  'storage.js',
  'stream-status.js',
  'strobe.js',
  'transport.js',
  'upload.js',
  'view-choice.js',
  'yuv.js',
)

fs = import('fs')
ogv = 'node_modules/ogv/dist'
if not fs.is_dir(ogv)
  error('The browser\'s VP8 decoder is missing: run `npm ci` in web/, or use deploy/run.')
endif

decoder_files = files(
  ogv / 'LICENSE-vpx.txt',
  ogv / 'PATENTS-vpx.txt',
  ogv / 'ogv-decoder-video-vp8-wasm.js',
  ogv / 'ogv-decoder-video-vp8-wasm.wasm',
)
# Renamed so that it is served as text, and says whose it is.
ogv_licence = configure_file(input: ogv / 'COPYING', output: 'COPYING-ogv.txt', copy: true)

web_sources = custom_target(
  'web_files',
  input: [client_files, decoder_files, ogv_licence],
  output: 'web_files.c',
  command: [embed, 'web_files', '@INPUT@'],
  capture: true,
)
