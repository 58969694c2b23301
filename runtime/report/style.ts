import type { Html } from './markup.ts';

/** Every script carries this, so it is written tightly. The colours are the studio's. */
export const STYLE: Html = {
  markup: `
:root{color-scheme:light dark;--page:#f4f5f8;--card:#fff;--line:#e2e5eb;--text:#1b2130;--muted:#616a7d;--blue:#2a5ce0;--violet:#7339e0;--teal:#0b8793;--good:#12794d;--bad:#c42b2b;--warn:#935800}
@media screen and (prefers-color-scheme:dark){:root{--page:#0e1014;--card:#16191f;--line:#272c36;--text:#e5e8ee;--muted:#98a1b3;--blue:#7da2ff;--violet:#bb9aff;--teal:#56cbd6;--good:#63d19e;--bad:#ff8a85;--warn:#f2b84b}}
body{margin:0;background:var(--page);color:var(--text);font:14px/1.45 system-ui,sans-serif;font-variant-numeric:tabular-nums;overflow-wrap:anywhere;print-color-adjust:exact}
main{max-width:1200px;margin:auto;padding:36px 20px}
h1{margin:0;font-size:28px}h2{margin:0;font-size:19px}section,main>details,footer{margin-top:36px}
p{margin:4px 0}p,small,dt,th,footer,.head{color:var(--muted);font-weight:400}a{color:var(--blue)}
small,dt,th,footer,.head,em{font-size:12px}.lead{color:inherit;font-size:15px}
em{padding:2px 9px;border-radius:1em;font-style:normal;font-weight:600;vertical-align:middle;white-space:nowrap;color:var(--tone,var(--warn));background:color-mix(in srgb,currentColor 13%,transparent)}
em.succeeded{--tone:var(--good)}
.card,.failure{margin:14px 0;border:1px solid var(--line);border-radius:10px;background:var(--card);overflow-x:auto}
.failure{padding:12px 16px;border-color:var(--bad);color:var(--bad);white-space:pre-wrap}
dl{display:flex;flex-wrap:wrap;gap:10px 28px;padding:14px 20px}dl div{flex:1;white-space:nowrap}dd{margin:0;font-size:22px;font-weight:600}section dd{font-size:18px}
.timeline{min-width:900px;padding:8px 0}
.row{display:grid;grid-template-columns:minmax(0,1fr) 82px 92px 92px 82px 42%;padding:0 20px;text-align:right;font-size:13px}
.row>*{padding:4px 0}.row>:first-child{text-align:left}.row:not(.chart,.head):hover{background:var(--page)}
.row>.name{padding-left:calc(var(--depth)*16px + 14px)}@media screen{.name{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}}.job .name{font-weight:600}
summary{cursor:pointer}summary h2{display:inline}summary.row{list-style:none}
summary .name:before{content:"";display:inline-block;margin:0 1px 0 -10px;border:4px solid transparent;border-left:5px solid var(--muted);position:relative;left:-3px}
[open]>summary .name:before{transform:translate(-2px,1px) rotate(90deg)}
.row>.track,.row>.axis{position:relative;margin-left:20px;padding:0}
.track{background:linear-gradient(90deg,var(--line) 1px,transparent 0) 0 0/var(--tick) 100%}
.axis span{position:absolute;top:4px;transform:translateX(-50%);white-space:nowrap}
.head{border-bottom:1px solid var(--line);font-size:12px}
i{position:absolute;top:8px;height:11px;min-width:2px;border-radius:3px;background:var(--tone,var(--blue));opacity:.65}
.job i,.failed i{opacity:1}.group{--tone:var(--muted)}.group i{top:11px;height:5px}
.sum{background:repeating-linear-gradient(120deg,var(--tone,var(--blue)) 0 3px,transparent 0 5px)}
.failed{--tone:var(--bad)}.cancelled{--tone:var(--warn)}
.chart{margin:10px 0 14px}.chart p{grid-column:1/5;align-self:center}b{font-size:15px;color:var(--tone)}
.chart>small{display:flex;flex-direction:column;justify-content:space-between;margin:-8px -12px -8px 0;padding:0}
svg{width:calc(100% - 20px);height:84px;border-block:1px solid var(--line);overflow:visible}section svg{height:56px}
path{fill:none;stroke:var(--tone);stroke-width:1.25;vector-effect:non-scaling-stroke}.area{fill:var(--tone);opacity:.16;stroke:none}
.cpu{--tone:var(--violet)}.memory{--tone:var(--teal)}
table{width:100%;border-collapse:collapse;font-size:13px}td,th{padding:6px 20px;text-align:left;vertical-align:top}
td{border-top:1px solid var(--line)}td:first-child{width:28%}td:last-child{white-space:pre-line}.n{width:90px;text-align:right;white-space:nowrap}
@media print{:root{--page:#fff}main{padding:0;zoom:.68}.row,dl,tr,section{break-inside:avoid}.card{overflow:visible}}
`,
};
