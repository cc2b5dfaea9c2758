/**
 * The page, the card's shape and turn, and the switches. Inputs hold all state, so no script is
 * needed. The face that is up sets the card's height, and its top stays put as the back grows.
 */
export const STAGE_CSS = `
:root{color-scheme:light dark;
--sans:-apple-system,BlinkMacSystemFont,"Segoe UI",Inter,Roboto,"Helvetica Neue",Arial,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;
--serif:ui-serif,"Iowan Old Style",Charter,Georgia,"Noto Serif","Songti SC","Noto Serif CJK SC",serif;
--mono:ui-monospace,"SF Mono",Menlo,Consolas,"Liberation Mono",monospace}
*,::before,::after{box-sizing:border-box}
body,h1,h2,h3,p,ul,dl,dd{margin:0}
body{background:light-dark(#ebe9e3,#0f1012);color:var(--ink);font:400 .875rem/1.55 var(--sans);-webkit-font-smoothing:antialiased;-webkit-text-size-adjust:100%}
.stage{--face:26.25rem;--room:99rem;position:relative;display:flex;flex-direction:column;align-items:center;gap:1.75rem;min-height:100vh;padding:max(2.5rem,(100vh - var(--face))/2 - 1.75rem) 1rem 2.5rem;overflow-x:clip}
label{position:relative;cursor:pointer;-webkit-user-select:none;user-select:none}
input:where(:not([type=search])){position:absolute;inset:0;width:100%;height:100%;margin:0;opacity:0;cursor:pointer}
.flip{position:fixed;inset:50% auto auto 50%;width:1px;height:1px;pointer-events:none}
:where(:focus-visible,label:has(:focus-visible),.flip:focus-visible+.card .turn){outline:2px solid var(--accent);outline-offset:2px}
.card{--pad:3rem;position:relative;width:min(100%,46rem);color:var(--ink);perspective:140rem;overflow-wrap:anywhere}
.stage:has([value=light]:checked) .card{color-scheme:light}
.stage:has([value=dark]:checked) .card{color-scheme:dark}
.face{position:relative;min-height:min(var(--face),var(--room));border-radius:.625rem;background:var(--paper);backface-visibility:hidden;
box-shadow:0 0 0 1px light-dark(#28201012,#ffffff17),0 1px 2px #0000000f,0 6px 12px -4px #00000014,0 24px 40px -20px #00000047;
transition:transform .6s cubic-bezier(.45,0,.2,1),visibility .6s}
.flip:not(:checked)+.card .back,.flip:checked+.card .front{position:absolute;inset:0;max-height:var(--face);overflow:clip}
.back{transform:rotateY(180deg);visibility:hidden}
.flip:checked+.card .front{transform:rotateY(-180deg);visibility:hidden}
.flip:checked+.card .back{transform:none;visibility:visible}
.turn{position:absolute;inset-inline-end:calc(var(--pad) - .5rem);bottom:.625rem;display:flex;align-items:center;gap:.375rem;padding:.25rem .5rem;border-radius:1rem;color:var(--soft);font-size:.75rem;white-space:nowrap}
.turn:hover,.anywhere:hover~.turn{color:var(--accent)}
.turn svg{width:.8125rem;height:.8125rem;fill:none;stroke:currentColor;stroke-width:1.4;stroke-linecap:round;stroke-linejoin:round}
.switches{display:flex;flex-wrap:wrap;justify-content:center;gap:.25rem 1.75rem;font-size:.75rem;color:var(--soft)}
.switches div{display:flex;gap:.125rem}
.switches label{padding:.25rem .625rem;border-radius:1rem}
.switches label:hover{color:var(--ink)}
.switches label:has(:checked){background:light-dark(#00000010,#ffffff17);color:var(--ink)}
@media (prefers-reduced-motion:reduce){.face{transition:none}}
@media (forced-colors:active){.face,label:has(:checked){border:1px solid}}
`;
