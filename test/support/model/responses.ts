/** The OpenAI Responses API, for codex. */
export const responses = {
  route: /^\/v1\/responses$/,
  read: ({ model, tools = [], input }) => ({
    model,
    tools: tools.map(({ name, type }) => name ?? type),
    step: input.filter(({ type }) => type === 'function_call_output').length,
  }),
  write(file, content) {
    const lines = content
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `+${line}`);
    return this.run(
      [
        "apply_patch <<'PATCH'",
        '*** Begin Patch',
        `*** Add File: ${file}`,
        ...lines,
        '*** End Patch',
        'PATCH',
      ].join('\n'),
    );
  },
  run: (cmd) => ({ name: 'exec_command', input: { cmd, login: false } }),
  error: () => ({}),

  stream({ id, say, call, tokens }) {
    const items = [
      say && {
        type: 'message',
        id: `msg_${id}`,
        role: 'assistant',
        content: [{ type: 'output_text', text: say }],
      },
      call && { type: 'function_call', call_id: id, name: call.name, arguments: JSON.stringify(call.input) },
    ].filter(Boolean);
    const usage = {
      input_tokens: tokens.input,
      input_tokens_details: { cached_tokens: tokens.cached },
      output_tokens: tokens.output,
      total_tokens: tokens.input + tokens.output,
    };
    return [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};
