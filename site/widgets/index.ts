// What `phibook/widgets` gives a notebook: the parts that many chapters are made of. These names are
// kept from one release to the next. The other files here draw the book's own figures, and may change.

/// <reference path="../engine/imports.d.ts" preserve="true" />

export { count, listed } from "./count.ts";
export { diff } from "./diff.ts";
export { dominatorTree } from "./dominator-tree.ts";
export { exampleMenu } from "./example-menu.ts";
export { flowGraph } from "./flow-graph.ts";
export { inputControls } from "./input-controls.ts";
export { createLink, type Link } from "./link.ts";
export { bodies, listing, type Row, textRows, withPhis } from "./listing.ts";
export { dominatorPane, flowPane, stacksPane } from "./phase-panes.ts";
export { pipelineView } from "./pipeline-view.ts";
export { runStepper } from "./run-stepper.ts";
export { sentence } from "./sentence.ts";
export { codePane, programPane, resultPane, sourcePane, stepper, treePane } from "./stepper.ts";
export { valid } from "./valid.ts";
