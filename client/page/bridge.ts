import { type FromPage, type SavedState, savedStateSchema } from "../messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): unknown;
  setState(state: SavedState): void;
};

const api = acquireVsCodeApi();

export function send(message: FromPage): void {
  api.postMessage(message);
}

export function loadState(): SavedState {
  return savedStateSchema.safeParse(api.getState()).data ?? { version: 1, isLocked: false, answers: {} };
}

export function saveState(state: SavedState): void {
  api.setState(state);
}
