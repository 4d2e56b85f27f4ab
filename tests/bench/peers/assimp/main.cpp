// Assimp as a subject of the benchmark. It loads one file for each line of input, and answers with
// the time and the triangles that the file's nodes draw.

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

// The steps that leave what Pleach does: indexed triangles with normals, smooth up to a crease.
static unsigned steps_for(const std::string& file) {
    const unsigned indexed = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices;
    if (file.ends_with(".stl")) return indexed | aiProcess_DropNormals | aiProcess_GenSmoothNormals;
    if (file.ends_with(".3mf")) return aiProcess_GenSmoothNormals | indexed;
    if (file.ends_with(".ply")) return aiProcess_Triangulate | aiProcess_GenSmoothNormals;
    return file.ends_with(".obj") || file.ends_with(".dae") ? indexed : 0;
}

int main(int, char** arguments) {
    const std::string file = arguments[1], setting = arguments[2];
    std::cout << R"({"ms":[],"answers":[]})" << std::endl;
    for (std::string request; std::getline(std::cin, request);) {
        Assimp::Importer importer;
        importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 30);
        const auto start = std::chrono::steady_clock::now();
        const aiScene* scene = importer.ReadFile(file, setting == "raw" ? 0 : steps_for(file));
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        if (!scene) {
            std::cerr << importer.GetErrorString() << '\n';
            return 1;
        }
        size_t triangles = 0;
        for (std::vector<const aiNode*> waiting{scene->mRootNode}; !waiting.empty();) {
            const aiNode* node = waiting.back();
            waiting.pop_back();
            waiting.insert(waiting.end(), node->mChildren, node->mChildren + node->mNumChildren);
            for (unsigned i = 0; i < node->mNumMeshes; i++) triangles += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
        }
        std::cout << R"({"ms":[)" << time.count() << R"(],"answers":[)" << triangles << "]}" << std::endl;
    }
}
