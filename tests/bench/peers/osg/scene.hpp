// The scene as OpenSceneGraph nodes: building, animating and picking.
#pragma once

#include <cmath>
#include <cstdint>

#include <osg/PositionAttitudeTransform>
#include <osgUtil/IntersectionVisitor>
#include <osgUtil/LineSegmentIntersector>

#include "drawables.hpp"

inline osg::Vec3d vectorAt(const float* values) { return {values[0], values[1], values[2]}; }

class Scene {
public:
    explicit Scene(const Tables& tables)
        : tables(tables), drawables(tables), first(tables.at("animated")[0][0]), end(tables.at("animated")[0][1]) {
        const Table& table = tables.at("rotations");
        for (size_t k = 0; k < rotations.size(); ++k) {
            rotations[k].set(table[k][0], table[k][1], table[k][2], table[k][3]);
        }
    }

    void build() {
        const Table& nodes = tables.at("nodes");
        groups.assign(nodes.rows, nullptr);
        groups[0] = root = new osg::Group;
        for (size_t number : tables.at("order").values) {
            const float* node = nodes[number];
            if (number < end) {
                auto* transform = new osg::PositionAttitudeTransform;
                transform->setPosition(vectorAt(node));
                groups[number] = transform;
            } else {
                groups[number] = new osg::Group;
            }
            if (node[4] >= 0) groups[number]->addChild(drawables.get(node[4], node[5], node[6]));
            groups[node[3]]->addChild(groups[number]);
        }
        const Table& links = tables.at("links");
        for (size_t row = 0; row < links.rows; ++row) groups[links[row][0]]->addChild(groups[links[row][1]]);
        root->getBound();
    }

    void animateAll(size_t frame) {
        for (size_t node = first; node < end; ++node) pose(node, frame);
    }

    void animateSome(size_t frame) {
        const size_t total = end - first, count = std::max<size_t>(1, total / 100);
        for (size_t j = 0; j < count; ++j) pose(first + size_t(hash(frame * count + j) * total), frame);
    }

    void rest() {
        for (size_t node = first; node < end; ++node) transform(node).setAttitude({});
        root->getBound();
    }

    // The number of rays that hit, and the sum of their nearest distances.
    std::array<double, 2> pick() const {
        const Table& rays = tables.at("rays");
        const double length = tables.at("lens")[0][4];
        std::array<double, 2> answers{};
        for (size_t row = 0; row < rays.rows; ++row) {
            const osg::Vec3d start = vectorAt(rays[row]), direction = vectorAt(rays[row] + 3);
            osg::ref_ptr segment = new osgUtil::LineSegmentIntersector(start, start + direction * length);
            segment->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
            osgUtil::IntersectionVisitor visitor(segment);
            root->accept(visitor);
            if (segment->containsIntersections()) {
                answers[0] += 1;
                answers[1] += segment->getIntersections().begin()->ratio * length;
            }
        }
        return answers;
    }

    osg::ref_ptr<osg::Group> root;

private:
    static double hash(uint32_t i) { return std::ldexp(i * 2654435761u, -32); }

    osg::PositionAttitudeTransform& transform(size_t node) {
        return static_cast<osg::PositionAttitudeTransform&>(*groups[node]);
    }

    void pose(size_t node, size_t frame) { transform(node).setAttitude(rotations[(node + frame) % rotations.size()]); }

    const Tables& tables;
    Drawables drawables;
    // The range of the animated nodes.
    const size_t first, end;
    std::array<osg::Quat, 1024> rotations;
    std::vector<osg::Group*> groups;
};
