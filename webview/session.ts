import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useReducer } from 'preact/hooks';
import type { Action } from '../src/core/action';
import { applyChange } from '../src/vscode/panel/changes';
import type { Memo, ToHost, ToWebview } from '../src/vscode/panel/protocol';
import type { View } from '../src/vscode/panel/view';
import { host } from './host';

const post = (message: ToHost): void => host.postMessage(message);

const BLANK: Memo = { typed: '', ticked: [], open: {}, scroll: 0 };

interface Shown {
  view: View;
  memo: Memo;
  /** Why the last request failed. */
  refusal: string | null;
}

/** The ticket on show, and all that the user can do with it. */
export interface Session extends Shown {
  act: (action: Action) => void;
  command: (name: Extract<ToHost, { type: 'command' }>['name']) => void;
  revealFinding: (finding: number) => void;
  revealEvidence: (evidence: number) => void;
  openTranscript: (step: string) => void;
  note: (memo: Partial<Memo>) => void;
  clearRefusal: () => void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return useContext(SessionContext)!;
}

/** A string says why there is no ticket. Undefined lasts until the host first answers. */
type State = Shown | string | undefined;
type Input = ToWebview | { type: 'noted'; memo: Partial<Memo> } | { type: 'cleared' };

function reduce(state: State, input: Input): State {
  if (input.type === 'show') return { view: input.view, memo: input.memo ?? BLANK, refusal: null };
  if (input.type === 'empty') return input.reason;
  if (typeof state !== 'object') return input.type === 'refused' ? input.reason : state;
  switch (input.type) {
    case 'changes':
      return { ...state, view: input.changes.reduce(applyChange, state.view) };
    case 'noted':
      return { ...state, memo: { ...state.memo, ...input.memo } };
    case 'cleared':
      return { ...state, refusal: null };
    case 'refused':
      return { ...state, refusal: input.reason, memo: restored(state, input.request) };
  }
}

/** Gives back the text or the ticks that a failed request took with it. */
function restored({ view, memo }: Shown, request: ToHost): Memo {
  if (request.type !== 'act' || request.id !== view.fields.id) return memo;
  const { action } = request;
  if (action.type === 'steer') return { ...memo, typed: memo.typed || action.text };
  return action.type === 'send' ? { ...memo, ticked: action.findings } : memo;
}

export function useHost(): Session | string | undefined {
  const [state, dispatch] = useReducer(reduce, undefined);
  const shown = typeof state === 'object' ? state : undefined;
  const [id, memo] = [shown?.view.fields.id ?? '', shown?.memo];

  useEffect(() => {
    const listen = ({ data }: MessageEvent<ToWebview>): void => dispatch(data);
    window.addEventListener('message', listen);
    post({ type: 'ready' });
    return () => window.removeEventListener('message', listen);
  }, []);

  useEffect(() => {
    if (!memo) return;
    host.setState({ id });
    // At once, because a webview gets no warning before it is destroyed.
    post({ type: 'remember', id, memo });
  }, [id, memo]);

  const requests = useMemo<Omit<Session, keyof Shown>>(() => {
    const request = (message: ToHost): void => {
      dispatch({ type: 'cleared' });
      post(message);
    };
    return {
      act: (action) => request({ type: 'act', id, action }),
      command: (name) => request({ type: 'command', id, name }),
      revealFinding: (finding) => request({ type: 'revealFinding', id, finding }),
      revealEvidence: (evidence) => request({ type: 'revealEvidence', id, evidence }),
      openTranscript: (step) => request({ type: 'openTranscript', id, step }),
      note: (part) => dispatch({ type: 'noted', memo: part }),
      clearRefusal: () => dispatch({ type: 'cleared' }),
    };
  }, [id]);

  return typeof state === 'object' ? { ...state, ...requests } : state;
}
