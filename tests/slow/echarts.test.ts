// After a theme switch, a chart is what the same steps would have drawn in that theme.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "../support/browser.ts";
import { until } from "../support/server.ts";

const open = useChat();
const BARS = `{title:{text:'2024'},legend:{},dataZoom:[{}],xAxis:{data:['a','b','c','d']},yAxis:{name:'y'},
  series:[{name:'EU',type:'bar',data:[1,2,3,4]},{name:'US',type:'line',label:{show:true},data:[4,3,2,1]}]}`;

/** The first option, and what the widget or the user does later. */
const CHARTS = {
  "a merged option, a zoom and a legend's selection": [
    BARS,
    `chart.setOption({title:{text:'2025'},xAxis:{data:['e','f','g','h']},series:[{data:[9,8,7,60]}]});
     chart.dispatchAction({type:'dataZoom',start:30,end:100});chart.dispatchAction({type:'legendUnSelect',name:'EU'})`,
  ],
  "an option that is not merged": [
    BARS,
    "chart.setOption({animation:false,title:{text:'Pie'},series:[{type:'pie',data:[{name:'A',value:3},{name:'B',value:5}]}]},true)",
  ],
  "a timeline": [
    "{timeline:{data:['2024','2025'],axisType:'category'},xAxis:{data:['a']},yAxis:{},series:[{type:'bar'}],options:[1,2].map(n=>({title:{text:'T'+n},series:[{data:[n]}]}))}",
    "chart.dispatchAction({type:'timelineChange',currentIndex:1})",
  ],
  "appended data": [
    "{xAxis:{max:9},yAxis:{max:9},series:[{type:'scatter',data:[[1,1]]}]}",
    "chart.appendData({seriesIndex:0,data:[[5,5]]})",
  ],
  "a closed branch": [
    "{series:[{type:'tree',data:[{name:'r',children:[{name:'a',children:[{name:'b'}]},{name:'c'}]}]}]}",
    "chart.dispatchAction({type:'treeExpandAndCollapse',seriesIndex:0,dataIndex:2})",
  ],
  "a radar, a gauge and the widget's own colours": [
    "{color:['#c00'],title:{text:'T',textStyle:{color:'#080'}},radar:{center:['25%','50%'],indicator:[...'abc'].map(name=>({name,max:5}))},series:[{type:'radar',data:[[1,2,3]]},{type:'gauge',center:['75%','50%'],data:[{name:'g',value:5}]}]}",
    "",
  ],
};

for (const [name, [option, steps]] of Object.entries(CHARTS)) {
  test(`a switch keeps ${name}`, async () => {
    const page = await open();
    const start = async (theme) => {
      const card = await page.show(
        `<div id=c style="height:300px"></div><script src="https://cdn.jsdelivr.net/npm/echarts"></script>
         <script>const chart=window.chart=echarts.init(c);chart.setOption({animation:false,...${option}});${steps ? `window.act=()=>{${steps}}` : ""}</script>`,
        { theme },
      );
      await card.inside(() => window.act?.());
      return card;
    };
    const drawn = (card) => card.inside(() => chart.getDataURL());
    const [switched, expected] = [await start("light"), await start("dark")];
    const areSame = async () => (await drawn(switched)) === (await drawn(expected));
    assert.equal(await areSame(), false);
    await switched.call("setAttribute", "theme", "dark");
    await until(areSame);
    // What is added later has the new theme too.
    for (const card of [switched, expected])
      await card.inside(() => chart.setOption({ animation: false, title: { text: "Later" } }, true));
    await until(areSame);
  });
}
