// Culls and draws a scene on one thread, into an EGL pixel buffer that needs no display.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <osg/LightModel>
#include <osgUtil/SceneView>

#include "scene.hpp"

class Renderer {
public:
    explicit Renderer(const Tables& tables)
        : width(tables.at("lens")[0][0]), height(tables.at("lens")[0][1]), up(vectorAt(tables.at("up")[0])) {
        const float *lens = tables.at("lens")[0], *light = tables.at("light")[0];
        view->setDefaults(osgUtil::SceneView::SKY_LIGHT);
        view->setViewport(0, 0, width, height);
        view->setProjectionMatrixAsPerspective(lens[2], double(width) / height, lens[3], lens[4]);
        view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        view->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
        view->setClearColor({0, 0, 0, 1});
        view->getState()->setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);

        view->getLight()->setPosition({light[0], light[1], light[2], 0});
        view->getLight()->setAmbient({0, 0, 0, 1});
        view->getLight()->setDiffuse({1, 1, 1, 1});
        view->getLight()->setSpecular({0, 0, 0, 1});
        auto* model = new osg::LightModel;
        model->setAmbientIntensity({light[3], light[3], light[3], 1});
        osg::StateSet* state = view->getGlobalStateSet();
        state->setAttribute(model);
        state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        state->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    }

    void show(osg::Node* root) { view->setSceneData(root); }

    // Runs the CullVisitor, which leaves a model-view matrix with each visible drawable.
    void cull(const float* eyeAndTarget) {
        view->setViewMatrixAsLookAt(vectorAt(eyeAndTarget), vectorAt(eyeAndTarget + 3), up);
        view->cull();
    }

    size_t visible() const { return countLeaves(*view->getStateGraph()); }

    void draw(const float* eyeAndTarget) {
        if (eglGetCurrentContext() == EGL_NO_CONTEXT) makeContext();
        cull(eyeAndTarget);
        view->draw();
        glFinish();
    }

    // Writes the RGBA bytes of the last frame, top row first.
    void save(const std::string& path) const {
        osg::ref_ptr image = new osg::Image;
        image->readPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE);
        image->flipVertical();
        std::ofstream(path, std::ios::binary).write(reinterpret_cast<char*>(image->data()), 4 * width * height);
    }

private:
    static size_t countLeaves(const osgUtil::StateGraph& graph) {
        size_t leaves = graph._leaves.size();
        for (const auto& [state, child] : graph._children) leaves += countLeaves(*child);
        return leaves;
    }

    void makeContext() const {
        const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                 EGL_ALPHA_SIZE,   8,               EGL_DEPTH_SIZE,      24,
                                 EGL_NONE};
        const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        EGLConfig config;
        EGLint configs = 0;
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
            !eglChooseConfig(display, wanted, &config, 1, &configs) || configs == 0) {
            throw std::runtime_error("EGL has no surfaceless OpenGL display");
        }
        EGLSurface surface = eglCreatePbufferSurface(display, config, size);
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
        if (!eglMakeCurrent(display, surface, surface, context)) throw std::runtime_error("EGL made no context");
    }

    const int width, height;
    const osg::Vec3d up;
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
};
