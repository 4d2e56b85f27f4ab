"""`main.py SCENE_FILE [peeling | flat]`: VTK as a subject of the benchmark, on a real-model scene.

It answers the requests that the harness's `models::serve` describes.
"""

import json
import os
import sys
import time

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints, vtkUnsignedCharArray
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkCommonMath import vtkMatrix4x4
from vtkmodules.vtkRenderingCore import vtkActor, vtkLight, vtkPolyDataMapper, vtkRenderer
from vtkmodules.vtkRenderingOpenGL2 import vtkEGLRenderWindow

PEELS = 8


def read_tables(path):
    tables = {}
    with open(path, "rb") as file:
        while heading := file.readline():
            name, rows, columns = heading.decode().split()
            shape = int(rows), int(columns)
            tables[name] = np.fromfile(file, "<f4", shape[0] * shape[1]).reshape(shape)
    return tables


def make_cells(indices, corners):
    cells = vtkCellArray()
    cells.SetData(corners, numpy_to_vtk(indices.astype(np.int32).ravel(), deep=True))
    return cells


def weld(tables, mesh):
    """Leaves a mesh as VTK's own STL reader would: with one vertex at each position, and no normals."""
    positions, first, numbers = np.unique(tables[f"positions{mesh}"], return_index=True, return_inverse=True, axis=0)
    # In the order that they had, which suits the caches better than a sorted one.
    order = np.argsort(first)
    tables[f"positions{mesh}"] = positions[order]
    tables[f"triangles{mesh}"] = np.argsort(order)[numbers.ravel()][tables[f"triangles{mesh}"].astype(int)]
    del tables[f"normals{mesh}"]


def make_mapper(tables, mesh):
    """Actors that share a mapper share its buffers."""
    data = vtkPolyData()
    points = vtkPoints()
    points.SetData(numpy_to_vtk(tables[f"positions{mesh}"]))
    data.SetPoints(points)
    if (colors := tables.get(f"colors{mesh}")) is not None:
        data.SetVerts(make_cells(np.arange(len(colors)), 1))
        data.GetPointData().SetScalars(numpy_to_vtk((255 * colors + 0.5).astype(np.uint8), deep=True))
    else:
        data.SetPolys(make_cells(tables[f"triangles{mesh}"], 3))
    if (normals := tables.get(f"normals{mesh}")) is not None:
        data.GetPointData().SetNormals(numpy_to_vtk(normals))
    mapper = vtkPolyDataMapper()
    mapper.SetInputData(data)
    mapper.StaticOn()
    return mapper


def make_actors(tables):
    meshes = tables["parts"][:, 1].astype(int)
    mappers = {mesh: make_mapper(tables, mesh) for mesh in set(meshes)}
    for mesh, color, columns in zip(meshes, tables["parts"][:, 2:], tables["matrices"]):
        matrix = vtkMatrix4x4()
        matrix.DeepCopy(columns.reshape(4, 4).T.ravel().tolist())
        actor = vtkActor()
        actor.SetMapper(mappers[mesh])
        actor.SetUserMatrix(matrix)
        look = actor.GetProperty()
        look.SetColor(*color)
        look.SetOpacity(tables["opacity"].item())
        look.SetPointSize(tables["pointSize"].item())
        look.BackfaceCullingOn()
        if f"triangles{mesh}" in tables:
            look.SetAmbient(tables["light"][0, 3])
        else:
            look.LightingOff()
        yield actor


class Stage:
    def __init__(self, tables, peels):
        self.tables = tables
        width, height, fov, near, far = tables["lens"][0]
        self.size = int(width), int(height)

        light = vtkLight()
        light.SetPosition(*tables["light"][0, :3])
        renderer = vtkRenderer()
        renderer.AddLight(light)
        renderer.SetUseDepthPeeling(peels)
        renderer.SetMaximumNumberOfPeels(PEELS)
        for actor in make_actors(tables):
            renderer.AddActor(actor)

        self.camera = renderer.GetActiveCamera()
        self.camera.SetViewAngle(fov)
        self.camera.SetClippingRange(near, far)
        self.camera.SetViewUp(*tables["up"][0])

        self.window = vtkEGLRenderWindow()
        self.window.SetSize(*self.size)
        self.window.SetMultiSamples(0)
        self.window.SwapBuffersOff()
        self.window.AddRenderer(renderer)

    def draw(self, view, frame):
        """Returns the frame's time in milliseconds."""
        frames = self.tables[f"view{view}"]
        eye, target = frames[frame % len(frames)].reshape(2, 3)
        start = time.perf_counter()
        self.camera.SetPosition(*eye)
        self.camera.SetFocalPoint(*target)
        self.window.Render()
        self.window.WaitForCompletion()
        return 1e3 * (time.perf_counter() - start)

    def save(self, path):
        """Writes the RGBA bytes of the last frame, top row first."""
        width, height = self.size
        pixels = vtkUnsignedCharArray()
        self.window.GetRGBACharPixelData(0, 0, width - 1, height - 1, 0, pixels, 0)
        vtk_to_numpy(pixels).reshape(height, -1)[::-1].tofile(path)

    def answer(self, verb, first, count):
        verb, _, view = verb.partition("-")
        if verb not in ("frame", "picture"):
            return None
        ms = [self.draw(view, frame) for frame in range(first, first + count)]
        if verb == "picture":
            self.save(os.environ["PICTURE"])
        return {"ms": ms, "answers": []}


def main():
    tables = read_tables(sys.argv[1])
    if sys.argv[2:] == ["flat"]:
        for mesh in set(tables["parts"][:, 1].astype(int)):
            weld(tables, mesh)
    stage = Stage(tables, peels=sys.argv[2:] == ["peeling"])
    print(json.dumps({"ms": [], "answers": []}), flush=True)
    for request in sys.stdin:
        verb, first, count = request.split()
        print(json.dumps(stage.answer(verb, int(first), int(count))), flush=True)


main()
