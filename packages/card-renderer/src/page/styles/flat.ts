// Important, because these must win over the turned and the portrait card alike.
const flat = (stage: string): string => `
${stage} .card{display:flex;flex-direction:column;gap:1.5rem;perspective:none}
${stage} .face{position:relative!important;max-height:none!important;overflow:visible!important;transform:none!important;visibility:visible!important;transition:none}
${stage} :is(.flip,.anywhere,.turn,.tabs,.signature){display:none}
${stage} .back{display:block;min-height:0;padding:.5rem 0 1rem}
${stage} .panel{display:block!important;padding-block:1.75rem .5rem;overflow:visible}
${stage} .panel>h2{position:static;clip-path:none;margin-bottom:.5rem;padding-bottom:.5rem;border-bottom:1px solid var(--accent);color:var(--accent);font-size:.75rem;font-weight:600;letter-spacing:.1em;text-transform:uppercase}
${stage} .empty{padding:.75rem 0;text-align:start}`;

/** Both faces, one above the other: the expanded view, and every printout. */
export const FLAT_CSS = `${flat(".stage:has([name=expanded]:checked)")}
.stage:has([name=expanded]:checked){padding-top:2.5rem}
.stage:has([name=expanded]:checked) .switches{position:sticky;bottom:.75rem;padding:.375rem;border-radius:1.25rem;background:var(--paper);box-shadow:0 0 0 1px var(--rule),0 4px 16px #00000026}
@media print{${flat(".stage")}
@page{margin:12mm}
:root,.card{color-scheme:light!important}
body{background:none}
.stage,.stage .card{display:block!important;min-height:0;margin:auto;padding:0!important}
.face{box-shadow:none;print-color-adjust:exact;-webkit-print-color-adjust:exact}
.front{border:1px solid var(--rule);break-inside:avoid}
.back{background:none}
.switches,.search:has(:placeholder-shown),.unfold,summary::after{display:none}
.later,details{content-visibility:visible!important}
::details-content{content-visibility:visible}
table{display:table}
.wide,.wide tbody{display:block}
.wide thead:not(:only-child){display:none}
.wide tr{display:flex;flex-wrap:wrap;border-top:1px solid var(--rule);break-inside:avoid}
.wide td{max-width:100%;border:0}
.wide td::before{content:attr(data-label);display:block;color:var(--soft);font-size:.6875rem}
h2,h3,summary,.source{break-after:avoid}
.entries li,.rows div{break-inside:avoid}}
`;
