import assert from 'node:assert/strict';
import { parseConfig } from '../../../../src/core/config/load';
import { addStories } from '../../../../src/core/plan/edit';
import { parsePlan } from '../../../../src/core/plan/read';

const bytes = (data) => Buffer.from(JSON.stringify(data));
const READERS = {
  config: (verifier) => parseConfig('/config.json', bytes({ verifiers: [verifier] })).verifiers[0],
  plan: (verify) => parsePlan('/prd.json', bytes([{ title: 'A', verify }])).stories[0].verify[0],
};
const [page, serve] = ['http://localhost:3000/注文?a=1', 'npm run dev'];

for (const [where, read] of Object.entries(READERS)) {
  describe(`a page verifier in the ${where}`, () => {
    it('is read however it is spelt', () => {
      const whole = { page, serve, shows: ['Orders', '42'], timeoutSeconds: 9, when: 'final' };
      assert.deepEqual(
        read({ When: 'Final', timeout_seconds: '9', Shows: ['Orders', 42], serve, Page: page }),
        whole,
      );
      assert.deepEqual(read({ page, serve, shows: 'Orders' }), { page, serve, shows: ['Orders'] });
      assert.deepEqual(read({ page: 'https://[::1]', serve, shows: null }), { page: 'https://[::1]', serve });
    });

    it('needs its server', () => assert.throws(() => read({ page }), /serve/));

    for (const address of [
      '/orders',
      'localhost:3000',
      'file:///a',
      'http://localhost.test/',
      'http://localhost:70000',
    ]) {
      it(`refuses ${address}`, () =>
        assert.throws(() => read({ page: address, serve }), /address on this machine/));
    }
  });
}

describe('a drafted page verifier', () => {
  for (const [file, text] of [
    ['/PRD.md', '- [ ] Old\n'],
    ['/prd.yaml', '- title: Old\n'],
  ]) {
    it(`reads back from ${file}`, () => {
      const verify = [{ page, serve, shows: ['a, b', 'c'] }];
      const plan = addStories(parsePlan(file, Buffer.from(text)), [{ id: 'b', title: 'New', verify }]);
      assert.deepEqual(plan.stories[1].verify, verify);
    });
  }
});
