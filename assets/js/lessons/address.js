// A step's address holds the lesson, the step's number and the positions of the widgets that were moved.
pcaLab.lessonAddress = {
  read() {
    const query = new URLSearchParams(location.search);
    const positions = {};
    for (const [name, text] of query) {
      const numbers = text.split(",").map(Number);
      if (!["step", "present"].includes(name) && numbers.every(Number.isFinite)) positions[name] = numbers;
    }
    const slug = location.pathname.split("/").filter(Boolean).at(-1);
    return { slug, step: query.get("step") ?? "1", positions, presenting: query.has("present") };
  },

  write({ slug, step, positions, presenting }) {
    const query = new URLSearchParams({ step });
    for (const [name, value] of Object.entries(positions)) {
      const rounded = [value].flat().map((number) => Number(number.toPrecision(8)));
      if (rounded.length) query.set(name, rounded.join(","));
    }
    history.replaceState(null, "", `${pcaLab.prefix}lessons/${slug}?${query}${presenting ? "&present" : ""}`);
  },
};

// What was moved in each step, on each table, for as long as the browser tab lasts.
pcaLab.lessonMemory = {
  key: (place) => `pca-lab-lesson ${JSON.stringify(place)}`,

  recall(place) {
    return JSON.parse(pcaLab.perTab.getItem(this.key(place))) ?? {};
  },

  keep(place, positions) {
    pcaLab.perTab.setItem(this.key(place), JSON.stringify({ ...this.recall(place), ...positions }));
  },

  forget(place) {
    pcaLab.perTab.removeItem(this.key(place));
  },
};
