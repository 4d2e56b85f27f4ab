// A real-model scene as OpenSceneGraph nodes, with its meshes whole or as osg::LODs over Pleach's levels.
#pragma once

#include <cfloat>

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/LOD>
#include <osg/MatrixTransform>
#include <osg/Point>

#include "scene.hpp"

class Model {
public:
    Model(const Tables& tables, bool usesLevels) : tables(tables), usesLevels(usesLevels) {
        const Table &parts = tables.at("parts"), &matrices = tables.at("matrices");
        for (size_t row = 0; row < parts.rows; ++row) {
            const float* part = parts[row];
            const unsigned group = part[0];
            if (group == root->getNumChildren()) root->addChild(new osg::Group);
            auto* transform = new osg::MatrixTransform(osg::Matrix(matrices[row]));
            const bool isScaled = (transform->getMatrix().getScale() - osg::Vec3d(1, 1, 1)).length() > 1e-3;
            transform->setStateSet(state(vectorAt(part + 2), isScaled));
            transform->addChild(mesh(std::to_string(int(part[1]))));
            root->getChild(group)->asGroup()->addChild(transform);
        }
    }

    const osg::ref_ptr<osg::Group> root = new osg::Group;

private:
    osg::StateSet* state(osg::Vec3 color, bool isScaled) {
        auto& state = states[{color, isScaled}];
        if (state) return state;
        const float opacity = tables.at("opacity")[0][0];
        state = tinted({color, opacity});
        if (isScaled) state->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        if (opacity < 1) {
            state->setAttributeAndModes(new osg::BlendFunc);
            state->setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false));
            state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        }
        return state;
    }

    osg::Node* mesh(const std::string& number) {
        auto& mesh = meshes[number];
        if (mesh) return mesh;
        osg::ref_ptr vertices = new osg::Geometry;
        vertices->setUseDisplayList(false);
        vertices->setUseVertexBufferObjects(true);
        vertices->setVertexArray(vectors("positions" + number));
        if (tables.contains("colors" + number)) return mesh = points(*vertices, tables.at("colors" + number));
        vertices->setNormalArray(vectors("normals" + number), osg::Array::BIND_PER_VERTEX);
        if (!usesLevels) return mesh = triangles(*vertices, number);
        return mesh = cluster(*vertices, number, tables.at("clusters" + number).rows - 1);
    }

    osg::Vec3Array* vectors(const std::string& name) const {
        const Table& table = tables.at(name);
        return new osg::Vec3Array(table.rows, reinterpret_cast<const osg::Vec3*>(table.values.data()));
    }

    osg::Node* points(const osg::Geometry& vertices, const Table& table) const {
        auto* colors = new osg::Vec4ubArray;
        const auto byte = [](float value) { return uint8_t(255 * value + 0.5f); };
        for (size_t row = 0; row < table.rows; ++row) {
            colors->push_back({byte(table[row][0]), byte(table[row][1]), byte(table[row][2]), 255});
        }
        colors->setNormalize(true);
        auto* points = new osg::Geometry(vertices);
        points->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
        points->addPrimitiveSet(new osg::DrawArrays(GL_POINTS, 0, table.rows));
        points->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        points->getStateSet()->setAttribute(new osg::Point(tables.at("pointSize")[0][0]));
        return points;
    }

    // A shallow copy shares the vertices' buffers.
    osg::Node* triangles(const osg::Geometry& vertices, const std::string& name) const {
        const auto& indices = tables.at("triangles" + name).values;
        auto* elements = new osg::DrawElementsUInt(GL_TRIANGLES);
        elements->assign(indices.begin(), indices.end());
        auto* triangles = new osg::Geometry(vertices);
        triangles->addPrimitiveSet(elements);
        return triangles;
    }

    // A cluster is drawn from as far as its error is within the tolerance, and its children from nearer.
    osg::Node* cluster(const osg::Geometry& vertices, const std::string& mesh, size_t index) const {
        const float* row = tables.at("clusters" + mesh)[index];
        const float radius = row[3], error = row[4];
        const size_t firstChild = row[5], endChild = row[6];
        osg::ref_ptr own = triangles(vertices, mesh + "." + std::to_string(index));
        if (firstChild == endChild) return own.release();

        const float* lens = tables.at("lens")[0];
        const float pixel = 2 * std::tan(osg::DegreesToRadians(lens[2]) / 2) / lens[1];
        const float distance = std::min(radius + error / (pixel * tables.at("tolerance")[0][0]), FLT_MAX);
        auto* lod = new osg::LOD;
        lod->setCenter(vectorAt(row));
        lod->setRadius(radius);
        lod->addChild(own, distance, FLT_MAX);
        for (size_t child = firstChild; child < endChild; ++child) {
            lod->addChild(cluster(vertices, mesh, child), 0, distance);
        }
        return lod;
    }

    const Tables& tables;
    const bool usesLevels;
    std::map<std::string, osg::ref_ptr<osg::Node>> meshes;
    std::map<std::pair<osg::Vec3, bool>, osg::ref_ptr<osg::StateSet>> states;
};
