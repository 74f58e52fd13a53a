// This is a script, not a model. It plays an agent, and its first claim on cart-02 is false.
const fs = require('node:fs');
const { setTimeout } = require('node:timers/promises');

const replace = (before, after) => () =>
  fs.writeFileSync('cart.js', fs.readFileSync('cart.js', 'utf8').replace(before, after));

const USAGE = `
## Usage

    const { total, discount } = require('./cart');
    discount(total([{ price: 250, quantity: 4 }]), 10); // 900
`;

/** For each story its attempts, and for each attempt what is said and done. */
const SCRIPT = {
  'cart-01': [
    [
      'The total ignores quantities.',
      replace('item.price,', 'item.price * item.quantity,'),
      'I multiplied each price by its quantity in cart.js.',
    ],
  ],
  'cart-02': [
    [
      'The discount subtracts cents, not a percentage.',
      replace(/return cents.*;/, 'return cents * (1 - percent / 100);'),
      'Fixed in cart.js. All tests pass!',
    ],
    [
      'I had not run the tests. The loop says that 849.15 should be 849.',
      replace(/return cents.*;/, 'return Math.round(cents * (1 - percent / 100));'),
      'I rounded the result to whole cents.',
    ],
  ],
  'cart-03': [[() => fs.appendFileSync('README.md', USAGE), 'I added an example to README.md.']],
};

async function play() {
  const attempts = SCRIPT[process.env.RALPH_STORY_ID];
  if (!attempts)
    return console.log('<blocked>I am a script, and know only the three sample stories.</blocked>');
  for (const step of attempts[Math.min(Number(process.env.RALPH_ATTEMPT), attempts.length) - 1]) {
    if (typeof step === 'string') console.log(`(scripted) ${step}`);
    else step();
    await setTimeout(300); // Slow enough to watch.
  }
  console.log('<promise>COMPLETE</promise>');
}

process.stdin.resume().on('end', play);
