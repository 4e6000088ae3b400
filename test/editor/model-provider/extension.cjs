/* eslint-disable @typescript-eslint/no-require-imports -- VS Code loads this file as it is. */
const vscode = require('vscode');

const models = ['Ready', 'Spent', 'Endless'].map((name) => ({
  id: name.toLowerCase(),
  name: `Fixture ${name}`,
  family: 'fixture',
  version: '1',
  maxInputTokens: 12_000,
  maxOutputTokens: 2000,
  capabilities: { toolCalling: true },
  isUserSelectable: true,
}));

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider('fixture', {
    provideLanguageModelChatInformation: () => models,
    provideTokenCount: async (_model, text) => Math.ceil(text.length / 4),
    async provideLanguageModelChatResponse({ id }, _messages, _options, progress, token) {
      const say = (text) => progress.report(new vscode.LanguageModelTextPart(text));
      if (id === 'spent') throw vscode.LanguageModelError.Blocked('Monthly limit reached');
      while (id === 'endless' && !token.isCancellationRequested) {
        say('and so on '.repeat(10));
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      ['```json\n{"ready"', ': true}\n```'].forEach(say);
    },
  });
};
