import assert from 'node:assert/strict';
import { entryFor, refusedWrites } from '../../../src/core/sandbox/stopped-write';
import { describePosix } from '../../support/posix';

const PLACES = { home: '/home/a', root: '/home/a/shop' };
const RULES = [
  { path: '/home/a/shop', access: 'write' },
  { path: '/home/a/.aws', access: 'hidden' },
  { path: '/home/a/shop/.env', access: 'read' },
  { path: '/home/a/shop/.git/config', access: 'read', isFixed: true },
];

describePosix('the entry that would allow a stopped write', () => {
  for (const [line, ...entries] of [
    ["Error: EROFS: read-only file system, open '/home/a/.tool/log.txt'", '~/.tool'],
    [
      "npm error rofs EROFS: read-only file system, mkdir '/usr/lib/node_modules/x'",
      '/usr/lib/node_modules/x',
    ],
    ["EBUSY: resource busy or locked, rename '/home/a/shop/.env.1' -> '/home/a/shop/.env'", '.env'],
    ['/bin/sh: 1: cannot create /home/a/my notes/a.txt: Read-only file system', '~/my notes'],
    ['/bin/bash: line 1: /home/a/.toolrc: Read-only file system', '~/.toolrc'],
    ['sh: 1: cannot create .env: Read-only file system', '.env'],
    ['mkdir: cannot create directory ‘/home/a/.config/tool’: Read-only file system', '~/.config/tool'],
    ["touch: '/home/a/資料/a' に touch できません: 読み込み専用ファイルシステムです", '~/資料'],
    ["OSError: [Errno 30] Read-only file system: '/opt/data/a'", '/opt/data'],
    ["System.IO.IOException: Read-only file system : '/home/a/.aws/cache/a'", '~/.aws'],
    ['go: mkdir /home/a/go/bin: read-only file system', '~/go/bin'],
    ['java.io.FileNotFoundException: /srv/out/a.txt (Read-only file system)', '/srv/out'],
    ['touch: /home/a/Library/Tool/a: Operation not permitted', '~/Library/Tool'],
    [
      JSON.stringify({ output: 'ok\nopen "/a/b/c": Read-only file system\nrm: /d/e: Read-only file system' }),
      '/a/b',
      '/d',
    ],
    ["error: could not write config file '.git/config': Device or resource busy", undefined],
    ['Persistence error: I/O error: Read-only file system (os error 30)'],
    ['The disk is a read-only file system, they say.'],
  ]) {
    it(`is ${entries.join(' and ') || 'none'} for ${line}`, () => {
      assert.deepEqual(
        refusedWrites(line, PLACES.root).map((write) => entryFor(write, RULES, PLACES)),
        entries,
      );
    });
  }
});
