const ERRORS = { 401: 'UNAUTHENTICATED', 404: 'NOT_FOUND', 429: 'RESOURCE_EXHAUSTED' };

/** The Gemini API, for gemini. */
export const gemini = {
  route: /^\/v1beta\/models\/[^:]+:streamGenerateContent/,
  read: ({ tools = [], contents }, url) => ({
    model: /models\/([^:]+)/.exec(url)[1],
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations).map(({ name }) => name),
    step: contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse).length,
  }),
  write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
  run: (command) => ({ name: 'run_shell_command', input: { command } }),
  error: (code) => ({ code, status: ERRORS[code] ?? 'INTERNAL' }),

  stream({ say = '', call, tokens }) {
    // In pieces, as the real one sends it, so that a tag is split.
    const parts = (say.match(/[^]{1,20}/gu) ?? []).map((text) => ({ text }));
    if (call) parts.push({ functionCall: { name: call.name, args: call.input } });
    const events = parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] }));
    events.at(-1).candidates[0].finishReason = 'STOP';
    events.at(-1).usageMetadata = {
      promptTokenCount: tokens.input,
      cachedContentTokenCount: tokens.cached,
      candidatesTokenCount: tokens.output,
      totalTokenCount: tokens.input + tokens.output,
    };
    return events;
  },
};
