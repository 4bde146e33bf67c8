// Draws pyvis's nodes and edges at a fixed, readable size. A long tree scrolls; it never shrinks.
let library;

function loadLibrary() {
  library ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "/vendor/vis-network.js" });
    script.onload = () => resolve(window.vis);
    script.onerror = reject;
    document.head.append(script);
  });
  return library;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".trail-tree");
  const view = box.querySelector(".trail-tree-view");
  box.style.height = `${data.viewHeight + 2}px`;
  view.style.height = `${data.viewHeight}px`;
  box.firstElementChild.style.height = `${data.height}px`;
  let network, resizing, gone = false;

  loadLibrary().then((vis) => {
    if (gone) return;
    const { color, fontFamily: face } = getComputedStyle(box);
    const nodes = new vis.DataSet(data.nodes.map((node) => ({ ...node, font: { color, face, size: 14 } })));
    network = box.network = new vis.Network(view, { nodes, edges: data.edges }, data.options);
    // vis-network would swallow the wheel, which here should scroll.
    view.addEventListener("wheel", (event) => event.stopPropagation(), { capture: true });

    const follow = () =>
      network.moveTo({ scale: 1, position: { x: view.clientWidth / 2, y: box.scrollTop + data.viewHeight / 2 } });
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `14px ${face}`;
    const layOut = () => {
      nodes.update(
        data.nodes.map(({ id, text, note, indent }) => {
          let label = text + note;
          const room = view.clientWidth - indent - 40;
          for (let keep = text.length; keep > 4 && ruler.measureText(label).width > room; keep--) {
            label = `${text.slice(0, keep - 1)}…${note}`;
          }
          return { id, label, x: indent + ruler.measureText(label).width / 2 + 9 };
        }),
      );
      network.setSize("100%", "100%");
      follow();
    };
    // Branches leave a box near its left edge and turn once, as in an outline.
    const byId = new Map(data.nodes.map((node) => [node.id, node]));
    network.on("beforeDrawing", (pen) => {
      pen.beginPath();
      for (const edge of data.edges) {
        const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
        pen.moveTo(from.indent + 12, from.y + 13);
        pen.arcTo(from.indent + 12, to.y, to.indent, to.y, 6);
        pen.lineTo(to.indent, to.y);
      }
      Object.assign(pen, { strokeStyle: "#8a94a0", lineWidth: 1 }).stroke();
    });
    network.on("click", ({ nodes: [id] }) => id !== undefined && setTriggerValue("clicked", id));
    network.on("hoverNode", () => (view.style.cursor = "pointer"));
    network.on("blurNode", () => (view.style.cursor = ""));
    network.selectNodes([data.selected]);
    box.onscroll = follow;
    box.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const next = step && data.nodes[data.nodes.findIndex(({ id }) => id === data.selected) + step];
      if (!next) return;
      event.preventDefault();
      setTriggerValue("clicked", next.id);
    };
    const chosen = byId.get(data.selected).y;
    if (chosen < box.scrollTop || chosen > box.scrollTop + data.viewHeight - 20) box.scrollTop = chosen - 60;
    resizing = new ResizeObserver(layOut);
    resizing.observe(box);
    layOut();
  });

  box.release?.();
  return (box.release = () => {
    gone = true;
    resizing?.disconnect();
    network?.destroy();
    network = undefined;
  });
}
