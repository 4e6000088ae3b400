// Reviewing a change: Bureau, against PR-Agent's review and its suggestions, which carry the fixes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { addedLines, type Script } from '../../support/script';
import { bureauResponder, runBureau, WINDOW } from './bureau';
import { changeOf, FAULT, type Change } from './change';
import { offlineEnvironment } from './python';
import { promptOf, tokensIn, tokensOf, type Exchange, type Responder } from './recorder';
import { compare, tokenFigures, type Contender } from './table';
import { trial, type Setting } from './trial';

/** The files of which the model was shown every new function. */
function filesSeen({ added }: Change, exchanges: Exchange[]) {
  const shown = exchanges.map(({ body }) => promptOf(body)).join('\n');
  const paths = new Set(added.map(({ path }) => path));
  for (const { path, name } of added) if (!shown.includes(name)) paths.delete(path);
  return paths.size;
}

function bureau(setting: Setting, change: Change): Contender {
  const raised = new Set<string>();
  // Of the reviewers who see a fault, one reports it.
  const reviewer: Script['reviewer'] = (call) => {
    const faults = addedLines(call).flatMap(({ file, line, text }, index, rows) => {
      if (!FAULT.pattern.test(text) || raised.has(rows[index - 2].text)) return [];
      raised.add(rows[index - 2].text);
      const remark = { message: FAULT.message, level: 'must', rule: null, fix: FAULT.fix(text) };
      return [{ file, line, end: line, quote: text.trim(), ...remark }];
    });
    return { faults, needs: [] };
  };
  return {
    name: 'Bureau',
    async run() {
      const { result, exchanges } = await trial(
        change.root,
        bureauResponder({ reviewer }),
        (bench) => runBureau(setting, bench, 'review', '--fail-on', 'never'),
      );
      const { findings, coverage } = result.ticket as {
        findings: { path: string; line: number; verification: { verdict: string } | null }[];
        coverage: { state: string }[];
      };
      const found = change.faults.filter(({ path, line }) =>
        findings.some(
          (f) => f.path === path && f.line === line && f.verification?.verdict === 'confirmed',
        ),
      );
      assert.equal(found.length, change.faults.length, 'A fault was not reported as verified.');
      assert.ok(
        coverage.every(({ state }) => state === 'reviewed'),
        'A file was not covered.',
      );
      const figures = { 'files seen': filesSeen(change, exchanges), faults: found.length };
      return { figures: { ...tokenFigures(exchanges), ...figures }, exchanges };
    },
  };
}

/** Reports the faults that the prompt shows, in the words that Bureau's reviewer uses. */
function prAgentResponder(change: Change): Responder {
  return (body) => {
    const prompt = promptOf(body);
    const faults = change.faults.filter(({ name }) => prompt.includes(name));
    if (prompt.includes('key_issues_to_review')) {
      const issues = faults.map(({ path, line }) => ({
        relevant_file: path,
        issue_header: 'Possible Bug',
        issue_content: FAULT.message,
        start_line: line,
        end_line: line,
      }));
      const rest = { 'estimated_effort_to_review_[1-5]': 2, relevant_tests: 'No' };
      return stringify({
        review: { ...rest, key_issues_to_review: issues, security_concerns: 'No' },
      });
    }
    const isReflection = prompt.includes('suggestion_score');
    const suggestions = faults.map(({ path, line, text }) =>
      isReflection
        ? {
            suggestion_summary: 'Stop the loop at the end',
            relevant_file: path,
            relevant_lines_start: line,
            relevant_lines_end: line,
            suggestion_score: 9,
            why: 'It is so.',
          }
        : {
            relevant_file: path,
            language: 'javascript',
            existing_code: text,
            suggestion_content: FAULT.message,
            improved_code: FAULT.fix(text),
            one_sentence_summary: 'Stop the loop at the end',
            label: 'possible bug',
          },
    );
    return stringify({ code_suggestions: suggestions });
  };
}

function prAgent({ peers }: Setting, change: Change): Contender {
  const venv = join(peers, 'pr-agent');
  const ask = (command: string) =>
    trial(change.root, prAgentResponder(change), ({ launch, origin }) => {
      const env = {
        ...offlineEnvironment(venv),
        OPENAI__KEY: 'x',
        OPENAI__API_BASE: `${origin}/v1`,
        CONFIG__MODEL: 'openai/scripted',
        CONFIG__FALLBACK_MODELS: '[]',
        CONFIG__CUSTOM_MODEL_MAX_TOKENS: WINDOW,
        LOG_LEVEL: 'ERROR',
      };
      const program = [join(venv, 'bin/python'), '-m', 'pr_agent.cli', '--stdin', command];
      return launch(program, { env, input: change.diff });
    });
  return {
    name: 'PR-Agent',
    needs: venv,
    async run() {
      const [review, improve] = await Promise.all([ask('review'), ask('improve')]);
      for (const { result } of [review, improve])
        assert.ok(result.stdout.includes(FAULT.message), `It reported no fault: ${result.stdout}`);
      const exchanges = [...review.exchanges, ...improve.exchanges];
      const printed = review.result.stdout + improve.result.stdout;
      const figures = {
        ...tokenFigures(exchanges),
        'files seen': filesSeen(change, exchanges),
        faults: change.faults.filter(({ path }) => printed.includes(path)).length,
        'review alone': tokensOf(review.exchanges).all,
        'files in review': filesSeen(change, review.exchanges),
      };
      return { figures, exchanges };
    },
  };
}

export async function review(setting: Setting) {
  for (const [lines, files, faults] of [
    [50, 2, 1],
    [2000, 20, 3],
  ]) {
    const change = changeOf(lines, files, faults);
    const title = `Review of ${lines} new lines in ${files} files (${tokensIn(change.diff)} tokens of diff)`;
    await compare(title, setting, [bureau(setting, change), prAgent(setting, change)]);
  }
}
