const portrait = (stage: string): string => `
${stage}{--face:38rem}
${stage} .card{--pad:1.75rem;--gap:.875rem;--label:5.5rem;--tab:.75rem;width:min(100%,25rem)}
${stage} .front{padding:var(--rim,2.5rem) var(--pad) calc(var(--rim,2.5rem) + 1.25rem);text-align:center}
${stage} .emblem{--size:clamp(3.5rem,var(--room) - 21rem,13rem);position:relative;inset:auto;flex:none;margin:auto auto 0;translate:none}
${stage} :is(.who,.imprint){width:100%}
${stage} .who{margin-top:0}
${stage} .chips{justify-content:center}
${stage} .front .turn{right:50%;left:auto;translate:50%}
${stage} h1{--scale:.82}
${stage} .one-liner{font-size:.9375rem;margin-top:1rem}
${stage} .tabs:has(>:nth-child(4)){justify-content:space-between}
${stage} .tabs small{display:none}`;

/** The front, and the portrait layout, which a narrow screen always gets. */
export const FRONT_CSS = `
.front{position:relative;display:flex;flex-direction:column;gap:calc(var(--rim,2.5rem)*.6);padding:var(--rim,2.5rem) var(--pad)}
.emblem{--size:min(16.5rem,var(--room) - 4.5rem);position:absolute;top:50%;inset-inline-end:var(--edge,2.25rem);display:grid;place-items:center;width:var(--size);height:var(--size);translate:0 -50%}
.rosette{position:absolute;inset:0;fill:none;stroke:var(--accent);stroke-width:.8}
.monogram{display:grid;place-items:center;width:calc(var(--size)*.32);aspect-ratio:1;border-radius:50%;background:var(--seal);color:var(--on-seal);font:400 calc(var(--size)*.112)/1 var(--serif);letter-spacing:.02em;white-space:nowrap;outline:1px solid var(--accent);outline-offset:2px}
.picture{position:relative;width:78%;aspect-ratio:1;border-radius:50%;background:var(--paper);object-fit:cover;object-position:50% 15%;outline:1px solid var(--accent);outline-offset:2px}
.anywhere{position:absolute;inset:0}
.who,.imprint{position:relative;width:calc(100% - 17rem)}
.who{margin-block:auto}
.imprint:not(:has(*)){display:none}
h1{font:500 calc(var(--name)*var(--scale,1))/1.1 var(--serif);letter-spacing:-.02em;text-wrap:balance}
h1.large{--name:3.125rem}
h1.medium{--name:2.375rem}
h1.small{--name:1.625rem;line-height:1.2}
.title{margin-top:.875rem;color:var(--accent);font-size:.8125rem;font-weight:550;letter-spacing:.03em}
.one-liner{margin-top:1.375rem;color:var(--soft);font-size:1rem;line-height:1.5;text-wrap:balance;word-break:keep-all}
.imprint{font-size:.8125rem}
.domain{font-weight:550}
.chips{display:flex;flex-wrap:wrap;padding:0;list-style:none;color:var(--soft)}
.chips li:not(:last-child)::after{content:"·"/"";margin:0 .5em}
${portrait(".stage:has([value=portrait]:checked)")}
@media screen and (max-width:46rem){.card{--pad:2.25rem}.emblem{--size:min(13rem,var(--room) - 4.5rem);--edge:1.5rem}.who,.imprint{width:calc(100% - 13.25rem)}h1{--scale:.85}}
@media screen and (max-width:37.5rem){${portrait(".stage")}
.switches{column-gap:1rem}
.switches .layout{display:none}}
@media screen and (max-width:23rem){.stage .card{--pad:1.125rem!important;--gap:.5rem!important}}
`;
