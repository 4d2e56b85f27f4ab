//! Writing the entities of a test's file. Each method returns a reference, such as `#12`.

pub(crate) type Point = [f64; 3];

pub(crate) const METRES: &str = "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT($,.METRE.))";
pub(crate) const ORIGIN: Point = [0.0; 3];
pub(crate) const X: Point = [1.0, 0.0, 0.0];
pub(crate) const Y: Point = [0.0, 1.0, 0.0];
pub(crate) const Z: Point = [0.0, 0.0, 1.0];

#[derive(Default)]
pub(crate) struct Writer {
    entities: Vec<String>,
}

fn logical(is_true: bool) -> &'static str {
    if is_true { ".T." } else { ".F." }
}

impl Writer {
    pub(crate) fn add(&mut self, entity: impl Into<String>) -> String {
        self.entities.push(entity.into());
        format!("#{}", self.entities.len())
    }

    pub(crate) fn point(&mut self, [x, y, z]: Point) -> String {
        self.add(format!("CARTESIAN_POINT('',({x:?},{y:?},{z:?}))"))
    }

    pub(crate) fn direction(&mut self, [x, y, z]: Point) -> String {
        self.add(format!("DIRECTION('',({x:?},{y:?},{z:?}))"))
    }

    pub(crate) fn frame(&mut self, origin: Point, z: Point, x: Point) -> String {
        let parts = [self.point(origin), self.direction(z), self.direction(x)];
        self.add(format!("AXIS2_PLACEMENT_3D('',{})", parts.join(",")))
    }

    /// A curve or surface whose attributes are a frame about an `axis`, and some `numbers`.
    pub(crate) fn placed(
        &mut self,
        kind: &str,
        origin: Point,
        axis: Point,
        numbers: &[f64],
    ) -> String {
        let frame = self.frame(origin, axis, if axis == X { Y } else { X });
        let numbers = String::from_iter(numbers.iter().map(|number| format!(",{number:?}")));
        self.add(format!("{kind}('',{frame}{numbers})"))
    }

    pub(crate) fn vertex(&mut self, at: Point) -> String {
        let point = self.point(at);
        self.add(format!("VERTEX_POINT('',{point})"))
    }

    pub(crate) fn edge(&mut self, curve: &str, ends: [Point; 2]) -> String {
        let [start, end] = ends.map(|end| self.vertex(end));
        self.add(format!("EDGE_CURVE('',{start},{end},{curve},.T.)"))
    }

    pub(crate) fn straight(&mut self, from: Point, to: Point) -> String {
        let point = self.point(from);
        let direction = self.direction([0, 1, 2].map(|axis| to[axis] - from[axis]));
        let vector = self.add(format!("VECTOR('',{direction},1.)"));
        let line = self.add(format!("LINE('',{point},{vector})"));
        self.edge(&line, [from, to])
    }

    /// A whole circle, counter-clockwise about its axis from a `start`.
    pub(crate) fn circle(&mut self, center: Point, axis: Point, start: Point) -> String {
        let radius =
            [0, 1, 2].map(|at| (start[at] - center[at]).powi(2)).iter().sum::<f64>().sqrt();
        let circle = self.placed("CIRCLE", center, axis, &[radius]);
        self.edge(&circle, [start; 2])
    }

    /// Each loop is a list of edges, each with whether it is followed forward.
    pub(crate) fn face(&mut self, surface: &str, sense: bool, loops: &[&[(&str, bool)]]) -> String {
        let bounds = Vec::from_iter(loops.iter().map(|edges| {
            let orient = |&(edge, is_forward): &(&str, bool)| {
                self.add(format!("ORIENTED_EDGE('',*,*,{edge},{})", logical(is_forward)))
            };
            let edges = Vec::from_iter(edges.iter().map(orient)).join(",");
            let edges = self.add(format!("EDGE_LOOP('',({edges}))"));
            self.add(format!("FACE_BOUND('',{edges},.T.)"))
        }));
        self.add(format!("ADVANCED_FACE('',({}),{surface},{})", bounds.join(","), logical(sense)))
    }

    /// A flat face, which faces along the `axis` if it follows its loop forward.
    pub(crate) fn disc(
        &mut self,
        center: Point,
        axis: Point,
        edge: &str,
        is_forward: bool,
    ) -> String {
        let plane = self.placed("PLANE", center, axis, &[]);
        self.face(&plane, is_forward, &[&[(edge, is_forward)]])
    }

    pub(crate) fn solid(&mut self, faces: &[String]) -> String {
        let shell = self.add(format!("CLOSED_SHELL('',({}))", faces.join(",")));
        self.add(format!("MANIFOLD_SOLID_BREP('',{shell})"))
    }

    pub(crate) fn representation(&mut self, items: &[&str], unit: &str) -> String {
        let unit = self.add(unit);
        let context = self.add(format!(
            "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT(({unit}))REPRESENTATION_CONTEXT('',''))"
        ));
        self.add(format!("SHAPE_REPRESENTATION('',({}),{context})", items.join(",")))
    }

    /// It returns the product's definition.
    pub(crate) fn product(&mut self, name: &str, representation: &str) -> String {
        let product = self.add(format!("PRODUCT('','{name}','',())"));
        let formation = self.add(format!("PRODUCT_DEFINITION_FORMATION('','',{product})"));
        let definition = self.add(format!("PRODUCT_DEFINITION('','',{formation},$)"));
        let shape = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',{definition})"));
        self.add(format!("SHAPE_DEFINITION_REPRESENTATION({shape},{representation})"));
        definition
    }

    /// A file of one product, in metres.
    pub(crate) fn part(mut self, item: &str) -> String {
        let representation = self.representation(&[item], METRES);
        self.product("part", &representation);
        self.text()
    }

    pub(crate) fn text(self) -> String {
        let lines =
            self.entities.iter().zip(1..).map(|(entity, id)| format!("#{id} = {entity};\n"));
        let data = String::from_iter(lines);
        format!(
            "ISO-10303-21;\nHEADER;\nFILE_NAME('a');\nENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n"
        )
    }
}
