// Makes the scene's drawables, sharing all that they have in common.
#pragma once

#include <algorithm>
#include <array>

#include <osg/Geometry>
#include <osg/KdTree>
#include <osg/Material>
#include <osg/Texture2D>

#include "tables.hpp"

inline osg::StateSet* tinted(osg::Vec4 tint) {
    auto* material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, tint);
    material->setDiffuse(osg::Material::FRONT_AND_BACK, tint);
    auto* state = new osg::StateSet;
    state->setAttribute(material);
    return state;
}

class Drawables {
public:
    explicit Drawables(const Tables& tables) : tables(tables) {}

    // A texture takes the place of the colour, unless it is -1.
    osg::Geometry* get(int mesh, int color, int texture) {
        if (texture >= 0) color = -1;
        auto& drawable = drawables[{mesh, color, texture}];
        if (!drawable) {
            auto& shape = meshes[{mesh, texture >= 0}];
            if (!shape) shape = makeMesh(mesh, texture >= 0);
            auto& state = states[{color, texture}];
            if (!state) state = makeState(color, texture);
            // A shallow copy shares the buffers and the KdTree.
            drawable = new osg::Geometry(*shape);
            drawable->setStateSet(state);
        }
        return drawable;
    }

private:
    osg::Geometry* makeMesh(int number, bool isTextured) const {
        const Table& vertices = tables.at("vertices" + std::to_string(number));
        const auto& indices = tables.at("triangles" + std::to_string(number)).values;
        osg::ref_ptr positions = new osg::Vec3Array, normals = new osg::Vec3Array;
        osg::ref_ptr uvs = new osg::Vec2Array;
        for (size_t row = 0; row < vertices.rows; ++row) {
            const float* v = vertices[row];
            positions->push_back({v[0], v[1], v[2]});
            normals->push_back({v[3], v[4], v[5]});
            uvs->push_back({v[6], v[7]});
        }
        auto* mesh = new osg::Geometry;
        mesh->setUseDisplayList(false);
        mesh->setUseVertexBufferObjects(true);
        mesh->setVertexArray(positions);
        mesh->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
        if (isTextured) mesh->setTexCoordArray(0, uvs, osg::Array::BIND_PER_VERTEX);
        auto* triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
        triangles->assign(indices.begin(), indices.end());
        mesh->addPrimitiveSet(triangles);
        osg::ref_ptr(new osg::KdTreeBuilder)->apply(*mesh);
        return mesh;
    }

    osg::StateSet* makeState(int color, int texture) const {
        osg::Vec4 tint(1, 1, 1, 1);
        if (color >= 0) std::copy_n(tables.at("colors")[color], 3, tint.ptr());
        osg::StateSet* state = tinted(tint);
        if (texture >= 0) {
            const Table& texels = tables.at("texture" + std::to_string(texture));
            auto* image = new osg::Image;
            image->allocateImage(texels.columns / 4, texels.rows, 1, GL_RGBA, GL_UNSIGNED_BYTE);
            std::copy(texels.values.begin(), texels.values.end(), image->data());
            state->setTextureAttributeAndModes(0, new osg::Texture2D(image));
        }
        return state;
    }

    const Tables& tables;
    std::map<std::pair<int, bool>, osg::ref_ptr<osg::Geometry>> meshes;
    std::map<std::pair<int, int>, osg::ref_ptr<osg::StateSet>> states;
    std::map<std::array<int, 3>, osg::ref_ptr<osg::Geometry>> drawables;
};
