// `osg SCENE_FILE [lod]`: OpenSceneGraph as a subject of the benchmark.
//
// It answers the requests that `pleach_workload::serve` describes, or for a real-model scene those of the
// harness's `models::serve`.

#include <chrono>
#include <iostream>

#include "model.hpp"
#include "renderer.hpp"

struct Reply {
    std::vector<double> ms, answers;

    void time(auto work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        ms.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }

    void print() const {
        std::cout << R"({"ms": [)";
        printList(ms);
        std::cout << R"(], "answers": [)";
        printList(answers);
        std::cout << "]}" << std::endl;
    }

    static void printList(const std::vector<double>& numbers) {
        for (size_t i = 0; i < numbers.size(); ++i) std::cout << (i ? ", " : "") << numbers[i];
    }
};

struct Server {
    const Tables& tables;
    Scene scene{tables};
    Renderer renderer{tables};

    // Does one frame of some work, and says whether the verb is one that it knows.
    bool run(const std::string& verb, size_t frame, Reply& reply) {
        const Table& views = tables.at(verb.ends_with("-all") ? "wholeView" : "partViews");
        const float* view = views[frame % views.rows];
        if (verb == "build") {
            reply.time([&] { scene.build(); });
            renderer.show(scene.root);
        } else if (verb == "rest") {
            scene.rest();
        } else if (verb == "cull" || verb == "prepare") {
            reply.time([&] {
                if (verb == "prepare") scene.animateAll(frame);
                renderer.cull(view);
            });
            reply.answers.push_back(renderer.visible());
        } else if (verb == "pick") {
            reply.time([&] {
                for (double answer : scene.pick()) reply.answers.push_back(answer);
            });
        } else if (verb.starts_with("frame-")) {
            reply.time([&] {
                scene.animateSome(frame);
                renderer.draw(view);
            });
        } else if (const char* file = std::getenv("PICTURE"); file && verb.starts_with("picture-")) {
            renderer.draw(view);
            renderer.save(file);
        } else {
            return false;
        }
        return true;
    }
};

struct ModelServer {
    ModelServer(const Tables& tables, bool usesLevels) : tables(tables), renderer(tables) {
        renderer.show(Model(tables, usesLevels).root);
    }

    bool run(const std::string& verb, size_t frame, Reply& reply) {
        const char* file = verb.starts_with("picture-") ? std::getenv("PICTURE") : nullptr;
        if (!file && !verb.starts_with("frame-")) return false;
        const Table& frames = tables.at("view" + verb.substr(verb.find('-') + 1));
        reply.time([&] { renderer.draw(frames[frame % frames.rows]); });
        if (file) renderer.save(file);
        return true;
    }

    const Tables& tables;
    Renderer renderer;
};

void answerRequests(auto server) {
    std::cout.precision(12);
    Reply().print();
    std::string verb;
    for (size_t first, count; std::cin >> verb >> first >> count;) {
        Reply reply;
        bool isKnown = true;
        for (size_t frame = first; isKnown && frame < first + count; ++frame) isKnown = server.run(verb, frame, reply);
        if (isKnown) {
            reply.print();
        } else {
            std::cout << "null" << std::endl;
        }
    }
}

int main(int argc, char** argv) try {
    const bool usesLevels = argc == 3 && argv[2] == std::string("lod");
    if (argc != 2 && !usesLevels) throw std::runtime_error("usage: osg SCENE_FILE [lod]");
    const Tables tables = readTables(argv[1]);
    if (tables.contains("parts")) {
        answerRequests(ModelServer(tables, usesLevels));
    } else {
        answerRequests(Server{tables});
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
