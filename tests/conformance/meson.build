conformance = executable(
  'conformance',
  'cpu_cases.c',
  'judge.c',
  'judge_6502.c',
  'judge_c64.c',
  'judge_nes.c',
  'judge_peer_picture.c',
  'judge_play.c',
  'judge_refusal.c',
  'judge_screen.c',
  'judge_sms.c',
  'judge_z80_cpm.c',
  'judge_z80_fuse.c',
  'judge_z80_steps.c',
  'judge_zx.c',
  'main.c',
  'publish.c',
  'table.c',
  'z80_board.c',
  dependencies: [server, dependency('zlib')],
)
conformance_table = files('programs.tsv')

test('conformance', conformance, args: conformance_table, suite: 'conformance', timeout: 1800)

run_target(
  'publish-conformance',
  command: [conformance, '-w', files('../../docs/conformance.md'), conformance_table],
)
