import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { messageOf } from '../../core/errors';
import type { Backend, Call, Ending, Message, Profile } from '../../models/backend';
import { Fault, faultOfReply } from '../../models/fault';
import { estimateTokens } from '../../text/size';

/** A model that another extension provides, named `VENDOR/ID`. */
export function editorBackend(name: string, window?: number): Backend {
  const [vendor, ...rest] = name.split('/');

  async function find(): Promise<vscode.LanguageModelChat> {
    const [model] = await vscode.lm.selectChatModels({ vendor, id: rest.join('/') });
    if (model) return model;
    throw new Fault(
      'setup',
      t`The model is not on offer. Sign in to its provider, or run "Bureau: Choose Model".`,
    );
  }

  return {
    name,
    endpoint: `VS Code (${vendor})`,
    // The API does not say where a model runs, and some providers are local.
    local: vendor !== 'copilot',
    concurrency: 4,
    async profile(): Promise<Profile> {
      return { window: window ?? (await find()).maxInputTokens, reasoningTokens: 0 };
    },
    async send(call) {
      const cancellation = new vscode.CancellationTokenSource();
      // A provider is free to ignore cancellation, and must not hold the step when it does.
      const stopped = new Promise<never>((_, reject) => {
        call.signal.addEventListener('abort', () => reject(new vscode.CancellationError()));
      });
      try {
        const reply = find().then((model) => stream(model, call, cancellation.token));
        return await Promise.race([reply, stopped]);
      } catch (error) {
        throw faultOf(error);
      } finally {
        cancellation.cancel();
        cancellation.dispose();
      }
    },
  };
}

async function stream(
  model: vscode.LanguageModelChat,
  call: Call,
  token: vscode.CancellationToken,
): Promise<Ending> {
  const justification = t`Bureau’s agents use it to draft and check your documents.`;
  const response = await model.sendRequest(call.messages.map(turnOf), { justification }, token);
  let text = '';
  for await (const piece of response.text) {
    if (token.isCancellationRequested) break;
    text += piece;
    call.onText(piece);
    // The API has no output limit, so the one that was paid for is kept here.
    if (estimateTokens(text) <= call.maxTokens) continue;
    if ((await model.countTokens(text, token)) > call.maxTokens) return { reason: 'length' };
  }
  return { reason: 'stop' };
}

/** There is no system role. */
function turnOf({ role, content }: Message): vscode.LanguageModelChatMessage {
  if (role === 'assistant') return vscode.LanguageModelChatMessage.Assistant(content);
  return vscode.LanguageModelChatMessage.User(content);
}

function faultOf(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const said = messageOf(error);
  switch (error instanceof vscode.LanguageModelError ? error.code : undefined) {
    case 'NoPermissions':
      return new Fault('setup', t`Bureau may not use it. Allow it under Accounts. (${said})`);
    case 'Blocked':
      return new Fault('setup', t`Its quota is used up. Wait, or choose another model. (${said})`);
    case 'NotFound':
      return new Fault('setup', t`The model is gone. Choose another. (${said})`);
    default:
      if (/exceeds? (the )?token limit/i.test(said)) return new Fault('overflow', said);
      return faultOfReply(/rate.?limit/i.test(said) ? 429 : undefined, said);
  }
}
