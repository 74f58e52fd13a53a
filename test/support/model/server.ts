import http from 'node:http';
import { json } from 'node:stream/consumers';
import { anthropic } from './anthropic';
import { chat } from './chat';
import { gemini } from './gemini';
import { responses } from './responses';

const WIRES = [anthropic, responses, gemini, chat];

/** What every answer reports: `input` includes `cached`. */
export const TOKENS = { input: 1000, cached: 400, output: 50 };

const running = new Set();

/**
 * A language model on loopback that says what a script tells it to, in each wire API that an agent CLI speaks.
 *
 * The script is a list of turns, played in order across all conversations (the last one repeats), or a function
 * from `{ model, text, tools, step }` to a turn. `text` is all that was sent, and `step` counts the tool results in it.
 *
 *     { say: 'Done.' }                        the last message
 *     { write: '/abs/file', content: '…' }    a tool call; like the next two, it may have a `say` as well
 *     { run: 'npm test' }
 *     { tool: 'name', input: {} }
 *     { status: 429, headers, error }         an HTTP error; `error` adds to its body
 */
export class ScriptedModel {
  /** The requests that offered tools, as the script saw them. */
  requests = [];

  static async start(script) {
    const model = new ScriptedModel(script);
    await new Promise((resolve) => model.server.listen(0, '127.0.0.1', resolve));
    model.server.unref();
    model.url = `http://127.0.0.1:${model.server.address().port}`;
    running.add(model);
    return model;
  }

  static stopAll() {
    for (const model of running) model.stop();
  }

  constructor(script) {
    this.play(script);
    this.server = http.createServer((request, response) => {
      this.answer(request, response).catch((error) => response.writeHead(400).end(String(error)));
    });
  }

  /** Goes on with another script. */
  play(script) {
    let played = 0;
    this.script = Array.isArray(script) ? () => script[Math.min(played++, script.length - 1)] : script;
  }

  stop() {
    running.delete(this);
    this.server.close();
    this.server.closeAllConnections();
  }

  async answer(request, response) {
    const wire = WIRES.find(({ route }) => route.test(request.url));
    if (!wire || request.method !== 'POST') return response.writeHead(404).end('{}');
    const body = await json(request);
    const seen = { ...wire.read(body, request.url), text: textOf(body) };
    // A request without tools is the CLI's own business, such as a title for the conversation.
    if (seen.tools.length > 0) this.requests.push(seen);
    const turn = seen.tools.length > 0 ? await this.script(seen) : { say: 'Untitled' };
    if (turn.status) {
      const error = { message: http.STATUS_CODES[turn.status], ...wire.error(turn.status), ...turn.error };
      response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
      return response.end(JSON.stringify({ type: 'error', error }));
    }
    const reply = {
      id: `call_${this.requests.length}`,
      say: turn.say,
      call: toolCall(turn, wire, seen.tools),
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire.stream({ ...reply, model: seen.model, tokens: TOKENS })) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  }
}

function toolCall(turn, wire, offered) {
  if (turn.write) return wire.write(turn.write, turn.content, offered);
  if (turn.run) return wire.run(turn.run);
  return turn.tool && { name: turn.tool, input: turn.input ?? {} };
}

function textOf(value) {
  if (typeof value === 'string') return value;
  return value && typeof value === 'object'
    ? Object.values(value).map(textOf).filter(Boolean).join('\n')
    : '';
}
