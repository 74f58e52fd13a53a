const ERRORS = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** The Anthropic Messages API, for claude. */
export const anthropic = {
  route: /^\/v1\/messages(\?|$)/,
  read: ({ model, tools = [], messages }) => ({
    model,
    tools: tools.map(({ name }) => name),
    step: messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result').length,
  }),
  write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
  run: (command) => ({ name: 'Bash', input: { command } }),
  error: (status) => ({ type: ERRORS[status] ?? 'api_error' }),

  stream({ id, model, say, call, tokens }) {
    const blocks = [
      say && [
        { type: 'text', text: '' },
        { type: 'text_delta', text: say },
      ],
      call && [
        { type: 'tool_use', id, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ],
    ].filter(Boolean);
    const usage = {
      input_tokens: tokens.input - tokens.cached,
      cache_read_input_tokens: tokens.cached,
      output_tokens: 0,
    };
    return [
      {
        type: 'message_start',
        message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
      },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: call ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: tokens.output },
      },
      { type: 'message_stop' },
    ];
  },
};
