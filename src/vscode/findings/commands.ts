import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import type { Action } from '../../core/action';
import { BureauError } from '../../core/errors';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import type { Diffs } from '../proposal/diffs';
import type { Runtimes } from '../runtimes';
import type { FindingAddress, Margins } from './margins';

/** A quick fix names the finding, a thread's title passes the thread, and its reply box a reply. */
type Argument = FindingAddress | vscode.CommentThread | vscode.CommentReply;

export function findingCommands(
  runtimes: Runtimes,
  margins: Margins,
  diffs: Diffs,
  models: { ensure(): Promise<boolean> },
  attention: Attention,
): Commands {
  function addressIn(argument: Argument): FindingAddress {
    const address =
      'finding' in argument
        ? argument
        : margins.addressOf('thread' in argument ? argument.thread : argument);
    if (address) return address;
    throw new BureauError('usage', t`That finding no longer stands.`);
  }

  async function propose(id: string, action: Action): Promise<void> {
    await runtimes.get(id).runtime.act(id, action);
    attention.follow(id);
  }

  return {
    async fixFinding(argument: Argument) {
      const { id, finding } = addressIn(argument);
      // The fix of a confirmed finding is in the proposal before anyone asks for it.
      if (await diffs.openHunk(id, ({ findings }) => findings.includes(finding))) return;
      const { findings } = runtimes.get(id).ticket;
      const needsWriter = findings.some((each) => each.id === finding && each.fix === null);
      if (!needsWriter || (await models.ensure())) await propose(id, { type: 'fix', finding });
    },

    async replyToFinding(reply: vscode.CommentReply) {
      const { id, finding } = addressIn(reply);
      const comment = reply.text.trim() || undefined;
      if (await models.ensure()) await propose(id, { type: 'send', findings: [finding], comment });
    },

    async dismissFinding(argument: Argument) {
      const { id, finding } = addressIn(argument);
      await runtimes.get(id).runtime.act(id, { type: 'dismiss', finding });
    },
  };
}
