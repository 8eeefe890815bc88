// The look of every Plotly figure. Colours are written as CSS variables and resolved when drawn.

const axis = {
  automargin: true,
  ticklabelstandoff: 4,
  gridcolor: "var(--grid)",
  zerolinecolor: "var(--line-strong)",
  linecolor: "var(--line-strong)",
  tickfont: { size: 12, color: "var(--ink-soft)" },
  title: { standoff: 8, font: { size: 13, color: "var(--ink-soft)" } },
};
const sceneAxis = { ...axis, showbackground: false, showspikes: false, gridcolor: "var(--line)" };
const series = Array.from({ length: 10 }, (_, index) => `var(--series-${index})`);
const rising = [
  [0, "var(--surface)"],
  [1, "var(--blue)"],
];

export const TEMPLATE = {
  layout: {
    font: { family: "Inter, system-ui, sans-serif", size: 14, color: "var(--ink)" },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: series,
    margin: { l: 12, r: 12, t: 28, b: 12 },
    title: { x: 0.02, font: { size: 15 }, automargin: true },
    legend: {
      orientation: "h",
      x: 0,
      y: 1.01,
      yanchor: "bottom",
      itemsizing: "constant",
      font: { size: 13 },
    },
    hoverlabel: {
      bgcolor: "var(--surface)",
      bordercolor: "var(--line-strong)",
      font: { color: "var(--ink)" },
    },
    hovermode: "closest",
    dragmode: false,
    xaxis: axis,
    yaxis: axis,
    scene: {
      xaxis: sceneAxis,
      yaxis: sceneAxis,
      zaxis: sceneAxis,
      dragmode: "turntable",
      camera: { eye: { x: 1.5, y: 1.5, z: 1.1 } },
    },
    updatemenudefaults: { bgcolor: "var(--surface)", bordercolor: "var(--line-strong)" },
    sliderdefaults: {
      bgcolor: "var(--surface)",
      activebgcolor: "var(--accent)",
      bordercolor: "var(--line-strong)",
      tickcolor: "var(--line-strong)",
      font: { size: 12, color: "var(--ink-soft)" },
    },
    shapedefaults: { line: { color: "var(--grey)" } },
    annotationdefaults: { arrowcolor: "var(--grey)" },
  },
  data: {
    heatmap: [{ colorscale: rising, colorbar: { outlinewidth: 0, thickness: 12 } }],
    bar: [{ marker: { line: { width: 0 } } }],
  },
};
