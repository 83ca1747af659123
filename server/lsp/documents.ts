import { TextDocument } from "vscode-languageserver-textdocument";
import { canonical } from "../core/service";
import type { TextDocumentContentChangeEvent, TextDocumentItem } from "./library";

/** The editor's open documents, found by any spelling of their URIs. */
export class Documents {
  private readonly byUri = new Map<string, TextDocument>();

  get(uri: string): TextDocument | undefined {
    return this.byUri.get(uri) ?? this.byUri.get(canonical(uri));
  }

  /** As the client spells it. */
  spellingOf(uri: string): string {
    return this.get(uri)?.uri ?? uri;
  }

  open({ uri, languageId, version, text }: TextDocumentItem): void {
    this.byUri.set(canonical(uri), TextDocument.create(uri, languageId, version, text));
  }

  change(uri: string, version: number, changes: TextDocumentContentChangeEvent[]): void {
    const document = this.get(uri);
    if (!document) return;
    const text = TextDocument.update(document, changes, version).getText();
    // The library counts lines wrongly once an edit joins a lone CR to an LF, so such a file starts afresh.
    if (text.includes("\r") && changes.some((change) => /^\n|\r$|^$/.test(change.text)))
      this.open({ uri: document.uri, languageId: document.languageId, version, text });
  }

  close(uri: string): void {
    this.byUri.delete(canonical(uri));
  }
}
