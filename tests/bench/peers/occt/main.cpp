// OpenCASCADE as a subject of the benchmark. It reads a STEP file, meshes each solid once, in parallel
// and to Pleach's default tolerance, and prints the triangles. It reads no names or colours.

#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <STEPControl_Reader.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <set>

// It halves this for edges, which gives a circle 32 sides.
constexpr double ANGLE = 2 * (2 * M_PI / 32);

int main(int, char** arguments) {
    STEPControl_Reader reader;
    if (reader.ReadFile(arguments[1]) != IFSelect_RetDone) return 1;
    reader.TransferRoots();
    const TopoDS_Shape shape = reader.OneShape();

    std::set<const TopoDS_TShape*> meshed;
    for (TopExp_Explorer solids(shape, TopAbs_SOLID); solids.More(); solids.Next()) {
        if (!meshed.insert(solids.Current().TShape().get()).second) continue;
        Bnd_Box box;
        BRepBndLib::Add(solids.Current(), box);
        BRepMesh_IncrementalMesh(solids.Current(), std::sqrt(box.SquareExtent()) / 2000, false, ANGLE, true);
    }
    long triangles = 0;
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
        TopLoc_Location location;
        const auto mesh = BRep_Tool::Triangulation(TopoDS::Face(faces.Current()), location);
        if (!mesh.IsNull()) triangles += mesh->NbTriangles();
    }
    std::cout << R"({"triangles":)" << triangles << "}" << std::endl;
    // Freeing the model would only add to its time.
    std::_Exit(0);
}
