/** The OpenAI Chat Completions API, for copilot and opencode. */
export const chat = {
  route: /^\/v1\/chat\/completions$/,
  read: ({ model, tools = [], messages }) => ({
    model,
    tools: tools.map((tool) => tool.function?.name),
    step: messages.filter(({ role }) => role === 'tool').length,
  }),
  // Only copilot has `view`, and it has it even when it may not write.
  write: (file, content, offered) =>
    offered.includes('view')
      ? { name: 'create', input: { path: file, file_text: content } }
      : { name: 'write', input: { filePath: file, content } },
  run: (command) => ({ name: 'bash', input: { command, description: 'Run a command' } }),
  error: () => ({}),

  stream({ id, model, say, call, tokens }) {
    const chunk = (delta, finish_reason = null) => ({
      id: `chat_${id}`,
      object: 'chat.completion.chunk',
      model,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const tool_calls = call && [
      {
        index: 0,
        id,
        type: 'function',
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const usage = {
      prompt_tokens: tokens.input,
      prompt_tokens_details: { cached_tokens: tokens.cached },
      completion_tokens: tokens.output,
      total_tokens: tokens.input + tokens.output,
    };
    return [
      chunk({ role: 'assistant', content: say, tool_calls }),
      { ...chunk({}, call ? 'tool_calls' : 'stop'), usage },
      '[DONE]',
    ];
  },
};
