// One page serves the preview, the tests and the rehearsal, so that all three draw the same cards.

import { type FunctionComponent, render } from "preact";
import type { PageName } from "../messages";
import { PreviewPage } from "./preview/preview-page";
import { RehearsalPage } from "./rehearsal/rehearsal-page";
import { TestPage } from "./test/test-page";

const PAGES: Record<PageName, FunctionComponent> = { preview: PreviewPage, test: TestPage, rehearsal: RehearsalPage };

const Page = PAGES[document.body.dataset.page as PageName];
render(<Page />, document.querySelector("main") ?? document.body);
