import assert from 'node:assert/strict';
import path from 'node:path';
import { buildReport } from '../../../src/core/status/report/build';
import { PAGE_COMMANDS, reportPage } from '../../../src/extension/report/page';
import { Sandbox } from '../../support/sandbox';
import { attempt, ROOT, rootWith, run, story } from '../samples';

const page = (status) =>
  reportPage({
    report: buildReport(rootWith(status).status),
    target: { root: ROOT },
    ownPlan: true,
    canFinish: true,
    language: 'en',
    media: 'media',
    nonce: 'once',
    origin: 'https://own',
    addressOf: (file) => `https://own/${path.basename(file)}`,
  });

describe('the report page', () => {
  const hostile = `"'><img src=x onerror=alert(1)><a href="command:evil">%22`;
  const html = page({
    lessons: [hostile],
    runs: [
      run({
        outcome: 'stuck',
        detail: hostile,
        branch: hostile,
        points: [
          { iteration: 0, open: 2 },
          { iteration: 1, open: 1 },
        ],
      }),
    ],
    stories: [
      story(hostile, { state: 'parked', ref: hostile, reason: { code: 'blocked', details: [hostile] } }),
      story('asks', { state: 'parked', question: hostile, reason: { code: 'blocked', details: [hostile] } }),
      story('b', {
        state: 'done',
        evidence: 'claimed',
        account: hostile,
        facts: [hostile],
        criteria: [hostile],
        attempts: [attempt({ findings: [{ kind: 'tests-changed', why: hostile, files: [hostile] }] })],
      }),
    ],
  });
  const links = [...html.matchAll(/<a href="command:([^?"]*)\??([^"]*)"/g)];

  it('allows no script but its own, and nothing from elsewhere', () => {
    assert.match(html, /content="default-src 'none'; style-src https:\/\/own; /);
    assert.match(html, /; script-src 'nonce-once'; /);
    assert.deepEqual(html.match(/<script.*|<img| style=/g), [
      '<script nonce="once" src="media/keep-focus.js"></script>',
    ]);
  });

  it('links only to its own commands', () => {
    assert.deepEqual(
      [...new Set(links.map(([, command]) => command))].sort(),
      PAGE_COMMANDS.filter((id) => id !== 'ralph.openPlace').sort(),
    );
  });

  it('hands any id to a command unchanged, although the editor decodes it twice', () => {
    const query = links.find(([, command]) => command === 'ralph.approve')[2].replaceAll('&#39;', "'");
    assert.equal(JSON.parse(decodeURIComponent(decodeURIComponent(query)))[0].story, hostile);
  });

  it('leads with changed tests, and has a chart that can be read aloud', () => {
    assert.deepEqual(html.match(/(?<=<section class=")[^"]+/g), [
      'tests-changed',
      'needs-you',
      'claimed',
      'lessons',
    ]);
    assert.match(html, /<svg [^>]*aria-label="Stories not done: 2, 1"/);
  });
});

describe('screenshots in the report', () => {
  const pair = ['Before', '/a.png', 'After', '/b.png'];
  for (const [title, pages, shown] of [
    ['stand before beside after', ['a b'], pair],
    ['say that there was no page before', ['none b'], ['Before', 'No picture', 'After', '/b.png']],
    ['are left out once their run is pruned', ['a pruned'], null],
    ['are left out where the page looks as it did', ['a a2'], null],
    ['show the same pair once', ['a b', 'a2 b2'], pair],
    ['show each pair that differs', ['a b', 'b a'], [...pair, 'Before', '/b.png', 'After', '/a.png']],
  ]) {
    it(title, () => {
      const folder = new Sandbox().write({ 'a.png': 'A', 'a2.png': 'A', 'b.png': 'B', 'b2.png': 'B' });
      const stories = pages.map((names) => {
        const [screenshotBefore, screenshot] = names.split(' ').map((name) => folder.path(`${name}.png`));
        const checks = [{ label: 'page "><script>', state: 'green', screenshot, screenshotBefore }];
        return story(names, { state: 'done', evidence: 'proven', attempts: [attempt({ checks })] });
      });
      const html = page({ runs: [run()], stories });
      assert.deepEqual(
        html.match(/(?<=>)(?:Before|After|No picture)(?=<)|(?<=https:\/\/own)\/\w+\.png/g),
        shown,
      );
      assert.doesNotMatch(html, /<script>/);
    });
  }
});
